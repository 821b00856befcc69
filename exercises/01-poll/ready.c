// A future that is ready
//
// Write ready_poll. It puts the future's value in its output, and answers WK_READY. Replace the
// call to wk_todo, which marks code that is not written yet. The struct is in
// chapters/01-poll/ready.h.
//
// Read:   book/01-poll.md#asking-instead-of-waiting
// Check:  ./learn check 01-poll/ready

#include "01-poll/ready.h"

static WkPoll ready_poll(ToyReady *self, WkContext *cx) {
    wk_todo();
}

WK_FUTURE(ToyReady, .poll = ready_poll);

ToyReady toy_ready(int value) {
    return WK_NEW(ToyReady, .value = value);
}
