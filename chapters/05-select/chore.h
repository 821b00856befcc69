// A chore: a sleep with a name, which says so when it is cancelled.
#ifndef TOY_CHORE_H
#define TOY_CHORE_H

#include "03-waker/sleep.h"

typedef struct {
    WkFuture future;
    const char *name;
    long ms;
    ToySleep sleep;
    bool done;
    int output; // how long it took
} ToyChore;

// Takes `ms` milliseconds from its first poll. If it is dropped before then, it prints a line.
ToyChore toy_chore(const char *name, long ms);

#endif
