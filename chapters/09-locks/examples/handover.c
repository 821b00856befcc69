// A waiter is cancelled after the mutex has been handed to it, and passes it on.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/mutex.h>
#include <wakelings/task.h>
#include <wakelings/yield.h>

static WkMutex mutex = WK_MUTEX_INIT;

typedef struct {
    WkFuture future;
    WkAcquire lock;
    WkUnit output;
} First, Second;

ASYNC(First) {
    AWAIT(self->lock, wk_mutex_lock(&mutex));
    puts("First has the mutex");
    wk_permit_release(&self->lock.output);
}
END_ASYNC

ASYNC(Second) {
    AWAIT(self->lock, wk_mutex_lock(&mutex));
    puts("Second has the mutex");
    wk_permit_release(&self->lock.output);
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkPermit held;
    WkJoinHandle(WkUnit) first, second;
    WkYield yield;
    WkUnit output;
} Holder;

static void leave(Holder *self) {
    wk_permit_release(&self->held);
    wk_drop(&self->first.future);
    wk_drop(&self->second.future);
}

ASYNC(Holder, .cleanup = leave) {
    self->held = wk_mutex_try_lock(&mutex);
    self->first = wk_spawn(WkUnit, WK_NEW(First));
    self->second = wk_spawn(WkUnit, WK_NEW(Second));
    AWAIT(self->yield, wk_yield());
    wk_permit_release(&self->held);
    wk_abort(&self->first);
    AWAIT_LENT(self->second);
}
END_ASYNC

int main(void) {
    Holder holder = WK_NEW(Holder);
    wk_run(&holder.future);
}
