// Timeout
//
// Write wk_timeout_step and wk_timeout_end. A step polls the inner future, with the task's own
// context, and the limit only if that is pending. The limit is polled on the budget as it stood
// before the inner future's poll, and elapsing costs the task one unit. The end drops both futures;
// a step drops neither.
//
// Read:   book/07-timers.md#timeouts
// Check:  ./learn check 07-timers/timeout

#include <wakelings/budget.h>
#include <wakelings/timeout.h>

WkTimeoutStep wk_timeout_step(WkFuture *inner, WkSleep *limit, WkContext *cx) {
    wk_todo();
}

void wk_timeout_end(WkFuture *inner, WkSleep *limit) {
    wk_todo();
}
