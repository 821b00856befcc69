#include "09-locks/stop.h"

#include <wakelings/async.h>

void stop_raise(Stop *stop) {
    atomic_store(&stop->is_raised, true);
    wk_notify_all(&stop->notify);
}

static void drop_notified(StopWait *self) {
    wk_drop(&self->notified.future);
}

ASYNC(StopWait, .cleanup = drop_notified) {
    self->notified = wk_notified(&self->stop->notify);
    if (atomic_load(&self->stop->is_raised)) RETURN();
    AWAIT_LENT(self->notified);
}
END_ASYNC

StopWait stop_wait(Stop *stop) {
    return WK_NEW(StopWait, .stop = stop);
}
