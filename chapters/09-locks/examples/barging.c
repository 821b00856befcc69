// A task that takes a lock a hundred times, and one that wants it once, under two policies.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/mutex.h>
#include <wakelings/notify.h>
#include <wakelings/sleep.h>
#include <wakelings/task.h>

static WkMutex mutex = WK_MUTEX_INIT;
static WkNotify unlocked = WK_NOTIFY_INIT;
static bool hands_over;

typedef struct {
    WkFuture future;
    WkAcquire request;
    WkNotified wake;
    WkPermit output;
} Lock;

// Either waits in the mutex's own queue, or sleeps until an unlock and then tries again.
ASYNC(Lock) {
    if (hands_over) {
        AWAIT(self->request, wk_mutex_lock(&mutex));
        RETURN(self->request.output);
    }
    for (;;) {
        self->output = wk_mutex_try_lock(&mutex);
        if (wk_permit_is_held(self->output)) break;
        AWAIT(self->wake, wk_notified(&unlocked));
    }
}
END_ASYNC

static void unlock(Lock *lock) {
    wk_permit_release(&lock->output);
    wk_notify_one(&unlocked);
}

typedef struct {
    WkFuture future;
    Lock lock;
    WkSleep work;
    int turn;
    WkInstant start;
    WkUnit output;
} User, Greedy, Patient;

static void leave(User *self) {
    unlock(&self->lock);
}

ASYNC(Greedy, .cleanup = leave) {
    for (; self->turn < 100; self->turn++) {
        AWAIT(self->lock, WK_NEW(Lock));
        AWAIT(self->work, wk_sleep(wk_millis(10)));
        unlock(&self->lock);
    }
}
END_ASYNC

ASYNC(Patient, .cleanup = leave) {
    wk_spawn_detached(WK_NEW(Greedy));
    AWAIT(self->work, wk_sleep(wk_millis(5)));
    self->start = wk_now();
    AWAIT(self->lock, WK_NEW(Lock));
    printf("%-22s Patient waited %d ms\n", hands_over ? "hand it over:" : "unlock, and then wake:",
           (int)wk_as_millis(wk_since(self->start)));
}
END_ASYNC

int main(void) {
    for (int policy = 0; policy < 2; policy++) {
        hands_over = policy == 1;
        Patient patient = WK_NEW(Patient);
        wk_run(&patient.future);
    }
}
