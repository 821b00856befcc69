// Load, then transform
//
// Write flow_poll. It waits for toy_load(self->key), then for toy_transform of the loaded number,
// and gives that result. Drop each child when it finishes, keep self->state up to date for
// flow_drop, and answer Pending only when a child does. See flow.h and numbers.h in
// chapters/01-poll/.
//
// Read:   book/01-poll.md#one-future-after-another
// Check:  ./learn check 01-poll/flow

#include "01-poll/flow.h"

static WkPoll flow_poll(ToyFlow *self, WkContext *cx) {
    wk_todo();
}

// If the flow is dropped midway, the state says which child is still alive.
static void flow_drop(ToyFlow *self) {
    if (self->state == TOY_FLOW_LOADING) wk_drop(&self->load.future);
    if (self->state == TOY_FLOW_TRANSFORMING) wk_drop(&self->transform.future);
}

WK_FUTURE(ToyFlow, .poll = flow_poll, .drop = flow_drop);

ToyFlow toy_flow(int key) {
    return WK_NEW(ToyFlow, .state = TOY_FLOW_START, .key = key);
}
