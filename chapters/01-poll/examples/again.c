// A loop that forgets which of its futures have finished.
#include "01-poll/countdown.h"

int main(void) {
    WkContext cx = {.waker = wk_noop_waker()};
    ToyCountdown quick = toy_countdown(0, 1);
    ToyCountdown slow = toy_countdown(2, 2);
    bool both = false;
    while (!both) {
        const WkPoll first = wk_poll(&quick.future, &cx);
        const WkPoll second = wk_poll(&slow.future, &cx);
        both = first == WK_READY && second == WK_READY;
    }
    wk_drop(&quick.future);
    wk_drop(&slow.future);
    return 0;
}
