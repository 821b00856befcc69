// Messages from a slow wire, and a remark whenever one is long in coming.
#ifndef TOY_LOST_BYTES_H
#define TOY_LOST_BYTES_H

#include "05-select/ticks.h"

#include <wakelings/box.h>

enum { TOY_MESSAGE_BYTES = 3 };

typedef struct {
    int bytes[TOY_MESSAGE_BYTES];
} ToyMessage;

// Reads `wire`, whose items are bytes, to its end, and calls `deliver` with each whole message.
// Each time that `patience_ms` passes with no message delivered, it counts one grumble. Its output
// is the number of grumbles. The wire is borrowed.
WkBox(int) toy_receive(ToyTicks *wire, long patience_ms, void (*deliver)(ToyMessage message));

#endif
