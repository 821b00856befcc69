#include "01-poll/countdown.h"

static WkPoll countdown_poll(ToyCountdown *self, WkContext *cx) {
    (void)cx;
    if (self->left > 0) {
        self->left--;
        return WK_PENDING;
    }
    self->output = self->value;
    return WK_READY;
}

WK_FUTURE(ToyCountdown, .poll = countdown_poll);

ToyCountdown toy_countdown(int polls, int value) {
    return WK_NEW(ToyCountdown, .left = polls, .value = value);
}
