// An errand: a blocking call, sent to another thread so that it can be awaited.
#ifndef TOY_ERRAND_H
#define TOY_ERRAND_H

#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    struct ToyJob *job; // shared with the thread
    int output;
} ToyErrand;

// At its first poll, starts `work(input)` on a thread. Its output is the result. If it is dropped
// after that, the work runs to its end and the result is lost.
ToyErrand toy_errand(int (*work)(int input), int input);

#endif
