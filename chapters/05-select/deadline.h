// One deadline for a whole loop.
#ifndef TOY_DEADLINE_H
#define TOY_DEADLINE_H

#include "05-select/ticks.h"

#include <wakelings/select.h>

typedef struct {
    int sum;
    bool timed_out;
} ToyHarvest;

typedef struct {
    WkFuture future;
    ToyTicks *ticks; // borrowed
    long ms;
    WkSelect select;
    WkNext(int) next;
    ToySleep deadline;
    ToyHarvest output;
} ToyGather;

// Adds up the stream's items until it ends, or until `ms` milliseconds after the first poll.
ToyGather toy_gather(ToyTicks *ticks, long ms);

#endif
