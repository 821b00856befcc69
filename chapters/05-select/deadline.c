#include "05-select/deadline.h"

static void gather_cleanup(ToyGather *self) {
    wk_drop(&self->deadline.future);
}

ASYNC(ToyGather, .cleanup = gather_cleanup) {
    self->deadline = toy_sleep(self->ms);
    for (;;) {
        SELECT(self->select)
        ON(self->next, wk_next(self->ticks)) {
            if (!self->next.output.some) break;
            self->output.sum += self->next.output.value;
        }
        ON_LENT(self->deadline) {
            self->output.timed_out = true;
            break;
        }
        END_SELECT
    }
}
END_ASYNC

ToyGather toy_gather(ToyTicks *ticks, long ms) {
    return WK_NEW(ToyGather, .ticks = ticks, .ms = ms);
}
