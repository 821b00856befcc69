#include "03-waker/yield.h"

static WkPoll yield_poll(ToyYield *self, WkContext *cx) {
    if (self->yielded) return WK_READY;
    self->yielded = true;
    wk_wake_by_ref(cx->waker);
    return WK_PENDING;
}

WK_FUTURE(ToyYield, .poll = yield_poll);

ToyYield toy_yield(void) {
    return WK_NEW(ToyYield, .yielded = false);
}
