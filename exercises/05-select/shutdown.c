// A shutdown that starves
//
// This server stops promptly when it is idle, and ignores its stop bell when it is busy. Repair it,
// so that it takes no job from the stream once the bell has rung. See
// chapters/05-select/shutdown.h.
//
// Read:   book/05-select.md#fairness
// Check:  ./learn check 05-select/shutdown

#include "05-select/shutdown.h"

ASYNC(ToyServe) {
    for (;;) {
        SELECT_BIASED(self->select)
        ON(self->next, wk_next(self->jobs)) {
            if (!self->next.output.some) break;
            self->work(self->next.output.value);
        }
        ON(self->listen, toy_listen(self->stop)) {
            break;
        }
        END_SELECT
    }
}
END_ASYNC

ToyServe toy_serve(ToyTicks *jobs, ToyDoorbell *stop, void (*work)(int job)) {
    return WK_NEW(ToyServe, .jobs = jobs, .stop = stop, .work = work);
}
