// A latch: something that happens once, and one future that waits for it.
//
// Any thread may call these. What a thread wrote before it opened the latch may be read by whoever
// has seen Ready.
#ifndef TOY_LATCH_H
#define TOY_LATCH_H

#include <pthread.h>
#include <wakelings/future.h>

typedef struct {
    pthread_mutex_t mutex; // guards the rest
    bool open;
    WkWaker waker;
} ToyLatch;

// Sets up a latch that is shut.
void toy_latch_init(ToyLatch *latch);

// Releases a latch that nobody is using any more.
void toy_latch_destroy(ToyLatch *latch);

// Ready if the latch is open. Otherwise Pending, and opening it will wake the context's waker.
WkPoll toy_latch_poll(ToyLatch *latch, WkContext *cx);

// Gives up the waker that toy_latch_poll kept, if any. A waiting future's drop calls this.
void toy_latch_cancel(ToyLatch *latch);

// Opens the latch for good.
void toy_latch_open(ToyLatch *latch);

#endif
