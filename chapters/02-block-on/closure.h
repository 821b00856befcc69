// An async block, and a closure that makes one each time it is called.
#ifndef TOY_CLOSURE_H
#define TOY_CLOSURE_H

#include "01-poll/numbers.h"

// The closure: its captured variables.
typedef struct {
    int factor;
    int calls;
} ToyScaler;

// The block: its own copies of what it needs.
typedef struct {
    WkFuture future;
    int factor;
    int key;
    ToyLoad load;
    int output;
} ToyScale;

// Calls the closure. The nth call returns a future that loads the number under the key n, and gives
// it times the factor that the closure had at that call. The future may outlive the closure.
ToyScale toy_scaler_call(ToyScaler *scaler);

#endif
