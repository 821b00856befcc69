#include "05-select/ticks.h"

static void stop_waiting(ToyTicks *self) {
    if (self->waiting) wk_drop(&self->sleep.future);
    self->waiting = false;
}

static WkPoll ticks_poll_next(ToyTicks *self, WkContext *cx, WkOption(int) *item) {
    if (self->left == 0) return WK_READY;
    if (!self->waiting) self->sleep = toy_sleep(self->ms);
    self->waiting = true;
    if (wk_poll(&self->sleep.future, cx) == WK_PENDING) return WK_PENDING;
    stop_waiting(self);
    self->left--;
    *item = WK_SOME(int, self->next++);
    return WK_READY;
}

WK_STREAM(ToyTicks, int, .poll_next = ticks_poll_next, .drop = stop_waiting);

ToyTicks toy_ticks(int first, int count, long ms) {
    return WK_NEW_STREAM(ToyTicks, .next = first, .left = count, .ms = ms);
}
