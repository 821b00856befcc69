#include "06-runtime/hog.h"

#include <wakelings/budget.h>

static WkPoll ticket_poll(ToyTicket *self, WkContext *cx) {
    ToyDispenser *dispenser = self->dispenser;
    if (wk_budget_is_spent(cx)) return WK_PENDING;
    if (dispenser->taken == dispenser->stock) {
        wk_waker_drop(wk_waker_update(&dispenser->waker, cx->waker));
        return WK_PENDING;
    }
    self->output = ++dispenser->taken;
    wk_budget_spend(cx);
    return WK_READY;
}

static void ticket_drop(ToyTicket *self) {
    wk_waker_drop(wk_waker_take(&self->dispenser->waker));
}

WK_FUTURE(ToyTicket, .poll = ticket_poll, .drop = ticket_drop);

ToyTicket toy_ticket(ToyDispenser *dispenser) {
    return WK_NEW(ToyTicket, .dispenser = dispenser);
}

void toy_restock(ToyDispenser *dispenser, int count) {
    dispenser->stock += count;
    wk_wake(wk_waker_take(&dispenser->waker));
}
