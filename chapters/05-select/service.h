// A slow and unreliable service, which does as its script says.
#ifndef TOY_SERVICE_H
#define TOY_SERVICE_H

#include "03-waker/sleep.h"

#include <wakelings/value.h>

// The nth request takes `ms` milliseconds, and fails unless n is more than `failures`.
typedef struct {
    long ms;
    int failures;
    int answer;

    int requests;  // how many have been started
    int in_flight; // how many of those have neither finished nor been cancelled
} ToyService;

typedef struct {
    WkFuture future;
    ToyService *service; // borrowed
    int number;          // which request this is, or zero before it starts
    ToySleep sleep;
    WkOption(int) output; // none if it failed
} ToyRequest;

// Sends the service a request, at its first poll. It is safe to cancel.
ToyRequest toy_request(ToyService *service);

#endif
