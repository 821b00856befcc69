// Two futures in a row, as a state machine written by hand.
#ifndef TOY_FLOW_H
#define TOY_FLOW_H

#include "01-poll/numbers.h"

typedef enum {
    TOY_FLOW_START,        // no child has been built
    TOY_FLOW_LOADING,      // `load` is alive
    TOY_FLOW_TRANSFORMING, // `transform` is alive
    TOY_FLOW_DONE,         // both have been dropped
} ToyFlowState;

typedef struct {
    WkFuture future;
    ToyFlowState state;
    int key;
    ToyLoad load;
    ToyTransform transform;
    int output;
} ToyFlow;

// Loads the number under `key`, transforms it, and gives the result.
ToyFlow toy_flow(int key);

#endif
