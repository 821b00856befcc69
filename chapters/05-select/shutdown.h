// A server that stops when it is told to.
#ifndef TOY_SHUTDOWN_H
#define TOY_SHUTDOWN_H

#include "03-waker/doorbell.h"
#include "05-select/ticks.h"

#include <wakelings/select.h>

typedef struct {
    WkFuture future;
    ToyTicks *jobs;    // borrowed
    ToyDoorbell *stop; // borrowed
    void (*work)(int job);
    WkSelect select;
    WkNext(int) next;
    ToyListen listen;
    WkUnit output;
} ToyServe;

// Calls `work` with each job, until the jobs end or `stop` rings. Once it has rung, no more jobs
// are taken from the stream.
ToyServe toy_serve(ToyTicks *jobs, ToyDoorbell *stop, void (*work)(int job));

#endif
