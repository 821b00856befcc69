// A first async function.
#ifndef TOY_LARGER_H
#define TOY_LARGER_H

#include "01-poll/numbers.h"

typedef struct {
    WkFuture future;
    int first_key;
    int second_key;
    ToyLoad first;
    ToyLoad second;
    ToyTransform transform;
    int output;
} ToyLarger;

// Loads the numbers under both keys, one after the other. If they are equal it gives zero;
// otherwise it transforms the larger, and gives that result.
ToyLarger toy_larger(int first_key, int second_key);

#endif
