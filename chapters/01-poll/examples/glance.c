// The same breakfast with futures: one thread, and the waits overlap.
#include "01-poll/stopwatch.h"
#include "01-poll/timer.h"

#include <stdio.h>

static bool is_ready(ToyTimer *timer, const char *dish) {
    WkContext cx = {.waker = wk_noop_waker()};
    if (wk_poll(&timer->future, &cx) == WK_PENDING) return false;
    printf("%3ld ms  the %s is ready\n", toy_elapsed_ms(), dish);
    wk_drop(&timer->future);
    return true;
}

int main(void) {
    ToyTimer tea = toy_timer(300);
    ToyTimer toast = toy_timer(200);
    bool have_tea = false;
    bool have_toast = false;
    while (!have_tea || !have_toast) {
        toy_nap(100);
        if (!have_tea) have_tea = is_ready(&tea, "tea");
        if (!have_toast) have_toast = is_ready(&toast, "toast");
    }
    return 0;
}
