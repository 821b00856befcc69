// The first of two.
#ifndef TOY_RACE_H
#define TOY_RACE_H

#include <wakelings/box.h>

typedef struct {
    WkFuture future;
    WkBox(int) left;
    WkBox(int) right;
    bool over; // both have been dropped
    int output;
} ToyRace;

// Gives the output of whichever future finishes first. The race owns both, and has dropped both by
// the time it answers Ready.
ToyRace toy_race(WkBox(int) left, WkBox(int) right);

#endif
