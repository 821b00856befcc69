#include "01-poll/flow.h"

static WkPoll flow_poll(ToyFlow *self, WkContext *cx) {
    if (self->state == TOY_FLOW_START) {
        self->load = toy_load(self->key);
        self->state = TOY_FLOW_LOADING;
    }
    if (self->state == TOY_FLOW_LOADING) {
        if (wk_poll(&self->load.future, cx) == WK_PENDING) return WK_PENDING;
        wk_drop(&self->load.future);
        self->transform = toy_transform(self->load.output);
        self->state = TOY_FLOW_TRANSFORMING;
    }
    if (wk_poll(&self->transform.future, cx) == WK_PENDING) return WK_PENDING;
    wk_drop(&self->transform.future);
    self->output = self->transform.output;
    self->state = TOY_FLOW_DONE;
    return WK_READY;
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
