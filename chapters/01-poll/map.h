// A future that changes the output of another.
#ifndef TOY_MAP_H
#define TOY_MAP_H

#include <wakelings/box.h>

typedef struct {
    WkFuture future;
    WkBox(int) inner;
    int (*function)(int);
    int output;
} ToyMap;

// Waits for `inner`, and gives `function` of its output. The map owns `inner`.
ToyMap toy_map(WkBox(int) inner, int (*function)(int));

#endif
