// A future that takes a while, counted in polls.
#ifndef TOY_COUNTDOWN_H
#define TOY_COUNTDOWN_H

#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    int left; // how many more polls will answer Pending
    int value;
    int output;
} ToyCountdown;

// Answers Pending to its first `polls` polls, and then Ready, with `value` as its output.
ToyCountdown toy_countdown(int polls, int value);

#endif
