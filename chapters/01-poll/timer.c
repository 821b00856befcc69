#include "01-poll/timer.h"

#include "01-poll/stopwatch.h"

static WkPoll timer_poll(ToyTimer *self, WkContext *cx) {
    (void)cx;
    self->output++;
    return toy_elapsed_ms() >= self->deadline ? WK_READY : WK_PENDING;
}

WK_FUTURE(ToyTimer, .poll = timer_poll);

ToyTimer toy_timer(long ms) {
    return WK_NEW(ToyTimer, .deadline = toy_elapsed_ms() + ms);
}
