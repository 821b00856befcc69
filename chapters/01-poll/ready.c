#include "01-poll/ready.h"

static WkPoll ready_poll(ToyReady *self, WkContext *cx) {
    (void)cx;
    self->output = self->value;
    return WK_READY;
}

WK_FUTURE(ToyReady, .poll = ready_poll);

ToyReady toy_ready(int value) {
    return WK_NEW(ToyReady, .value = value);
}
