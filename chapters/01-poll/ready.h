// The smallest future: it has its answer already.
#ifndef TOY_READY_H
#define TOY_READY_H

#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    int value;
    int output;
} ToyReady;

// Answers Ready at its first poll, with `value` as its output.
ToyReady toy_ready(int value);

#endif
