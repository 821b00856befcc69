// Three readers and a writer arrive 10 ms apart, and each keeps the lock for 100 ms.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/join.h>
#include <wakelings/rwlock.h>
#include <wakelings/sleep.h>

static WkRwLock lock = WK_RWLOCK_INIT;
static WkInstant start;

typedef struct {
    WkFuture future;
    bool writes;
    int arrival;
    WkSleep pause;
    WkAcquire hold;
    WkUnit output;
} Visit;

static void leave(Visit *self) {
    wk_permit_release(&self->hold.output);
}

ASYNC(Visit, .cleanup = leave) {
    AWAIT(self->pause, wk_sleep(wk_millis((uint64_t)self->arrival)));
    AWAIT(self->hold, self->writes ? wk_rwlock_write(&lock) : wk_rwlock_read(&lock));
    printf("the %s who came at %2d ms gets in at %3d ms\n", self->writes ? "writer" : "reader",
           self->arrival, (int)wk_as_millis(wk_since(start)));
    AWAIT(self->pause, wk_sleep(wk_millis(100)));
}
END_ASYNC

WK_JOIN(Two, Visit, Visit);
WK_JOIN(Four, Two, Two);

int main(void) {
    start = wk_now();
    const Two early = wk_join(Two, WK_NEW(Visit, .arrival = 0), WK_NEW(Visit, .arrival = 10));
    const Two late =
        wk_join(Two, WK_NEW(Visit, .arrival = 20, .writes = true), WK_NEW(Visit, .arrival = 30));
    Four visits = wk_join(Four, early, late);
    wk_run(&visits.future);
}
