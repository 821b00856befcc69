// A dispenser of numbered tickets: a source that, while it has any, is always ready.
#ifndef TOY_HOG_H
#define TOY_HOG_H

#include <wakelings/future.h>

// For one thread, and one waiting task at a time. A zeroed dispenser is empty.
typedef struct {
    int taken;
    int stock; // how many have been put in, over all time
    WkWaker waker;
} ToyDispenser;

typedef struct {
    WkFuture future;
    ToyDispenser *dispenser;
    int output;
} ToyTicket;

// Puts `count` more tickets in, and wakes the task that waits for one.
void toy_restock(ToyDispenser *dispenser, int count);

// Takes the next ticket, counting from 1, as soon as there is one. Safe to cancel.
ToyTicket toy_ticket(ToyDispenser *dispenser);

#endif
