// Ask two services, take the first answer, and keep trying until a deadline.
#ifndef TOY_ASK_H
#define TOY_ASK_H

#include "05-select/service.h"

#include <wakelings/select.h>

enum { TOY_RETRY_PAUSE_MS = 50 };

// Asks both services at once, and gives the first answer that is not a failure. When both have
// failed it pauses for TOY_RETRY_PAUSE_MS, and starts again. It never gives up.
typedef struct {
    WkFuture future;
    ToyService *one, *other; // borrowed
    WkSelect select;
    ToyRequest to_one, to_other;
    ToySleep pause;
    int output;
} ToyRetry;

typedef struct {
    WkFuture future;
    ToyService *one, *other; // borrowed
    long ms;
    WkSelect select;
    ToyRetry retry;
    ToySleep deadline;
    WkOption(int) output;
} ToyAsk;

// Gives what a ToyRetry gives, or none if that has not come `ms` milliseconds after the first poll.
ToyAsk toy_ask(ToyService *one, ToyService *other, long ms);

#endif
