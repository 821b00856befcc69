// Yield
//
// Write the poll of a future that answers Pending once, and Ready the next time. Nothing else will
// wake its task, so it must keep the promise itself, and at once. The poll that answers Ready wakes
// nobody. The struct is in chapters/03-waker/yield.h.
//
// Read:   book/03-waker.md#a-broken-promise
// Check:  ./learn check 03-waker/yield

#include "03-waker/yield.h"

static WkPoll yield_poll(ToyYield *self, WkContext *cx) {
    wk_todo();
}

WK_FUTURE(ToyYield, .poll = yield_poll);

ToyYield toy_yield(void) {
    return WK_NEW(ToyYield, .yielded = false);
}
