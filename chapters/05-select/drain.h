// Everything that two streams have to give.
#ifndef TOY_DRAIN_H
#define TOY_DRAIN_H

#include "05-select/ticks.h"

#include <wakelings/select.h>

typedef struct {
    WkFuture future;
    ToyTicks *left, *right; // borrowed
    void (*take)(int item);
    WkSelect select;
    WkNext(int) from_left, from_right;
    WkUnit output;
} ToyDrain;

// Calls `take` with each item of either stream as it arrives, and finishes when both have ended.
ToyDrain toy_drain(ToyTicks *left, ToyTicks *right, void (*take)(int item));

#endif
