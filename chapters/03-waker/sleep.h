// A sleep that can be cancelled. It has one thread, from its first Pending until its deadline or
// its drop, whichever comes first.
#ifndef TOY_SLEEP_H
#define TOY_SLEEP_H

#include <wakelings/clock.h>
#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    WkInstant deadline;
    struct ToyAlarm *alarm; // shared with the thread; null until there is one
    WkUnit output;
} ToySleep;

// Ready once `ms` milliseconds have passed since this call; at once if `ms` is zero or less. It is
// safe to cancel.
ToySleep toy_sleep(long ms);

// True once the deadline has passed, whether or not the sleep has been polled.
bool toy_sleep_is_elapsed(const ToySleep *sleep);

#endif
