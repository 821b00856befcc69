// A stream of consecutive numbers that arrive at a steady pace.
#ifndef TOY_TICKS_H
#define TOY_TICKS_H

#include "03-waker/sleep.h"

#include <wakelings/stream.h>

typedef struct {
    WkStream(int) stream;
    int next;
    int left;
    long ms;
    bool waiting; // `sleep` is alive
    ToySleep sleep;
} ToyTicks;

// Gives `count` numbers from `first` up. Each comes `ms` milliseconds after it was first asked for.
// Its owner drops it with wk_stream_drop.
ToyTicks toy_ticks(int first, int count, long ms);

#endif
