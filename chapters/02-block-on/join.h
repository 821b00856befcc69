// Two futures at once, in one poll.
#ifndef TOY_JOIN_H
#define TOY_JOIN_H

#include <wakelings/box.h>

typedef struct {
    int left;
    int right;
} ToyPair;

typedef struct {
    WkFuture future;
    WkBox(int) left;
    WkBox(int) right;
    bool left_done;
    bool right_done;
    ToyPair output;
} ToyJoin;

// Waits for both futures side by side, and gives both outputs. The join owns them.
ToyJoin toy_join(WkBox(int) left, WkBox(int) right);

#endif
