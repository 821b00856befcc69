// The dropped baton
//
// The baton is a fair lock for the tasks of one thread. It works, until a task that waits for it is
// cancelled at just the wrong moment. Then nobody ever gets the baton again.
//
// Repair it, so that a waiter can be dropped at any time, and the others are still served in order,
// one at a time. The types are in chapters/09-locks/baton.h.
//
// Read:   book/09-locks.md#cancelling-a-waiter
// Check:  ./learn check 09-locks/baton

#include "09-locks/baton.h"

void baton_pass(Baton *baton) {
    BatonTake *next = WK_LIST_ITEM(baton->line.first, BatonTake, waiter.link);
    if (next == NULL) {
        baton->is_held = false;
        return;
    }
    next->is_handed_over = true;
    wk_wake(wk_waiters_leave(&baton->line, &next->waiter));
}

static WkPoll take_poll(BatonTake *self, WkContext *cx) {
    Baton *baton = self->baton;
    if (self->is_handed_over || !baton->is_held) {
        self->is_handed_over = false;
        baton->is_held = true;
        return WK_READY;
    }
    wk_waker_drop(wk_waiters_join(&baton->line, &self->waiter, cx->waker));
    return WK_PENDING;
}

static void take_drop(BatonTake *self) {
    wk_waker_drop(wk_waiters_leave(&self->baton->line, &self->waiter));
}

WK_FUTURE(BatonTake, .poll = take_poll, .drop = take_drop);

BatonTake baton_take(Baton *baton) {
    return WK_NEW(BatonTake, .baton = baton);
}
