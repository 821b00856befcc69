// A parcel locker: one thread delivers a number, and a future on another collects it.
#ifndef TOY_PARCEL_H
#define TOY_PARCEL_H

#include <pthread.h>
#include <stdatomic.h>
#include <wakelings/future.h>

typedef struct {
    int parcel; // may be read once `delivered` is true
    atomic_bool delivered;
    pthread_mutex_t mutex;
    WkWaker waker; // under `mutex`: of the future that waits, or empty
} ToyLocker;

// An empty locker: `ToyLocker locker = TOY_EMPTY_LOCKER;`. It must outlive all who use it.
#define TOY_EMPTY_LOCKER \
    { .mutex = PTHREAD_MUTEX_INITIALIZER }

typedef struct {
    WkFuture future;
    ToyLocker *locker;
    int output;
} ToyCollect;

// Ready, with the parcel, once it has been delivered. A locker has one such future at a time. It is
// safe to cancel.
ToyCollect toy_collect(ToyLocker *locker);

// Puts the parcel in the locker. Call it once, on any thread.
void toy_deliver(ToyLocker *locker, int parcel);

#endif
