// A stop signal: raised once, on any thread, and awaited by any number of tasks.
#ifndef CHAPTERS_STOP_H
#define CHAPTERS_STOP_H

#include <stdatomic.h>
#include <wakelings/notify.h>

typedef struct {
    atomic_bool is_raised;
    WkNotify notify;
} Stop;

#define STOP_INIT \
    { .notify = WK_NOTIFY_INIT }

typedef struct {
    WkFuture future;
    Stop *stop;
    WkNotified notified;
    WkUnit output;
} StopWait;

// Ends every wait, present and future.
void stop_raise(Stop *stop);

// Waits until the signal has been raised. Safe to cancel.
StopWait stop_wait(Stop *stop);

#endif
