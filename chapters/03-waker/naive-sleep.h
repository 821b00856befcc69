// A first sleep, as simple as it can be. It works, and the rest of the chapter finds fault with it.
#ifndef TOY_NAIVE_SLEEP_H
#define TOY_NAIVE_SLEEP_H

#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    long ms;
    struct ToyFlag *flag; // shared with the threads that it starts
    WkUnit output;
} ToyNaiveSleep;

// Ready `ms` milliseconds after its first poll. It may be dropped at any time.
ToyNaiveSleep toy_naive_sleep(long ms);

#endif
