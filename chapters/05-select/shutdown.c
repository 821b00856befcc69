#include "05-select/shutdown.h"

ASYNC(ToyServe) {
    for (;;) {
        SELECT_BIASED(self->select)
        ON(self->listen, toy_listen(self->stop)) {
            break;
        }
        ON(self->next, wk_next(self->jobs)) {
            if (!self->next.output.some) break;
            self->work(self->next.output.value);
        }
        END_SELECT
    }
}
END_ASYNC

ToyServe toy_serve(ToyTicks *jobs, ToyDoorbell *stop, void (*work)(int job)) {
    return WK_NEW(ToyServe, .jobs = jobs, .stop = stop, .work = work);
}
