// A shift of work that ends with a whistle.
#ifndef TOY_RACY_GUARD_H
#define TOY_RACY_GUARD_H

#include "03-waker/sleep.h"

#include <wakelings/select.h>

typedef struct {
    int jobs;
    long work_ms; // for each job
    long rest_ms; // after each job; a rest is never cut short
    long shift_ms;
} ToyRota;

typedef struct {
    WkFuture future;
    ToyRota rota;
    WkSelect select;
    ToySleep whistle, work, rest;
    struct {
        int done;
        bool timed_out;
    } output;
} ToyShift;

// Works and rests until every job is done, or until `shift_ms` after its first poll. In that case
// it abandons the job in hand, and sets `timed_out`.
ToyShift toy_shift(ToyRota rota);

#endif
