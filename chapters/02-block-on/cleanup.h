// An async function that holds something which it must give back.
#ifndef TOY_CLEANUP_H
#define TOY_CLEANUP_H

#include "01-poll/numbers.h"

// The connections to a database, of which there are only so many.
typedef struct {
    int in_use;
} ToyPool;

typedef struct {
    WkFuture future;
    ToyPool *pool; // borrowed
    int key;
    bool connected;
    ToyLoad load;
    int output;
} ToyQuery;

// Takes a connection from `pool` at its first poll, loads the number under `key`, and gives it. The
// connection goes back as soon as the query finishes or is dropped.
ToyQuery toy_query(ToyPool *pool, int key);

#endif
