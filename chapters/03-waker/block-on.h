// An executor for one future, which sleeps between polls.
#ifndef TOY_BLOCK_ON_H
#define TOY_BLOCK_ON_H

#include <wakelings/future.h>

// Polls `future` until it answers Ready, and then drops it. After each Pending the thread sleeps
// until the waker is woken. Clones of the waker may outlive the call. Never call it inside a poll.
void toy_block(WkFuture *future);

// Runs a future to its end, and has its output as value: `int n = toy_block_on(toy_ready(5));`.
#define toy_block_on(...)                       \
    __extension__({                             \
        __auto_type toy_pinned = (__VA_ARGS__); \
        toy_block(&toy_pinned.future);          \
        toy_pinned.output;                      \
    })

#endif
