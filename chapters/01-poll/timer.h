// A kitchen timer: a future that looks at the clock whenever it is polled.
#ifndef TOY_TIMER_H
#define TOY_TIMER_H

#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    long deadline;
    int output; // how many times it was polled
} ToyTimer;

// Ready once `ms` milliseconds have passed since this call.
ToyTimer toy_timer(long ms);

#endif
