// Three awkward futures, with which to try an executor.
#ifndef TOY_TRIALS_H
#define TOY_TRIALS_H

#include "03-waker/sleep.h"

// What a trial has seen. It starts as zeros.
typedef struct {
    int polls;
    int wakers;    // how many different ones it was polled with
    WkWaker waker; // the latest, which the future owns until it is dropped
    bool dropped;
} ToyFindings;

typedef struct {
    WkFuture future;
    ToyFindings *findings;
    ToySleep sleep;
    WkUnit output;
} ToyNoisy;

// Sleeps for a second, and wakes itself a thousand times in its first poll.
ToyNoisy toy_noisy(ToyFindings *findings);

typedef struct {
    WkFuture future;
    ToyFindings *findings;
    WkUnit output;
} ToyHoarder;

// Keeps its own waker, and is never Ready.
ToyHoarder toy_hoarder(ToyFindings *findings);

typedef struct {
    WkFuture future;
    WkUnit output;
} ToyForgetful;

// Answers Pending, and does nothing about the waker.
ToyForgetful toy_forgetful(void);

#endif
