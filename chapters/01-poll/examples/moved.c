// A future that is moved after its first poll.
#include "01-poll/countdown.h"

int main(void) {
    WkContext cx = {.waker = wk_noop_waker()};
    ToyCountdown here = toy_countdown(3, 0);
    wk_poll(&here.future, &cx);
    ToyCountdown there = here;
    wk_poll(&there.future, &cx);
    wk_drop(&there.future);
    return 0;
}
