// The first executor: it polls one future, over and over.
#ifndef TOY_SPIN_ON_H
#define TOY_SPIN_ON_H

#include <wakelings/future.h>

// Polls `future` until it answers Ready, and then drops it.
void toy_spin(WkFuture *future);

// Runs a future to its end, and has its output as value: `int n = toy_spin_on(toy_ready(5));`.
#define toy_spin_on(...)                        \
    __extension__({                             \
        __auto_type toy_pinned = (__VA_ARGS__); \
        toy_spin(&toy_pinned.future);           \
        toy_pinned.output;                      \
    })

#endif
