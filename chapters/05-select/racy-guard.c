#include "05-select/racy-guard.h"

static void shift_cleanup(ToyShift *self) {
    wk_drop(&self->whistle.future);
}

ASYNC(ToyShift, .cleanup = shift_cleanup) {
    self->whistle = toy_sleep(self->rota.shift_ms);
    while (self->output.done < self->rota.jobs) {
        SELECT(self->select)
        ON_LENT(self->whistle) {
            self->output.timed_out = true;
            break;
        }
        ON(self->work, toy_sleep(self->rota.work_ms)) {
            self->output.done++;
            AWAIT(self->rest, toy_sleep(self->rota.rest_ms));
        }
        END_SELECT
    }
}
END_ASYNC

ToyShift toy_shift(ToyRota rota) {
    return WK_NEW(ToyShift, .rota = rota);
}
