// A stale waker
//
// This doorbell works until its listener is polled with a different waker. Repair it. A ring wakes
// the waker of the latest poll, once, and no other; nothing else wakes anybody. The bell keeps one
// clone however often the listener is polled, and none once the listener has been dropped.
//
// Read:   book/03-waker.md#the-latest-waker
// Check:  ./learn check 03-waker/doorbell

#include "03-waker/doorbell.h"

static WkPoll listen_poll(ToyListen *self, WkContext *cx) {
    ToyDoorbell *bell = self->bell;
    if (bell->rung) return WK_READY;
    if (wk_waker_is_empty(bell->waker)) {
        bell->waker = wk_waker_clone(cx->waker);
    }
    return WK_PENDING;
}

static void listen_drop(ToyListen *self) {
    wk_waker_drop(wk_waker_take(&self->bell->waker));
}

WK_FUTURE(ToyListen, .poll = listen_poll, .drop = listen_drop);

ToyListen toy_listen(ToyDoorbell *bell) {
    return WK_NEW(ToyListen, .bell = bell);
}

void toy_ring(ToyDoorbell *bell) {
    bell->rung = true;
    wk_wake(wk_waker_take(&bell->waker));
}
