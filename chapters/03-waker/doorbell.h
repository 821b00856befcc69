// A doorbell: one future waits until somebody rings. Everything happens on one thread.
#ifndef TOY_DOORBELL_H
#define TOY_DOORBELL_H

#include <wakelings/future.h>

// A new doorbell is all zeros.
typedef struct {
    bool rung;
    WkWaker waker; // of the future that waits, or empty
} ToyDoorbell;

typedef struct {
    WkFuture future;
    ToyDoorbell *bell;
    WkUnit output;
} ToyListen;

// Ready once the bell has been rung. A bell has one such future at a time, and outlives it. It is
// safe to cancel.
ToyListen toy_listen(ToyDoorbell *bell);

// Rings the bell, which then stays rung.
void toy_ring(ToyDoorbell *bell);

#endif
