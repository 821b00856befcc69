// Two slow pretend services, for other futures to wait on.
#ifndef TOY_NUMBERS_H
#define TOY_NUMBERS_H

#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    int left;
    int key;
    int output;
} ToyLoad;

typedef struct {
    WkFuture future;
    int left;
    int number;
    int output;
} ToyTransform;

// Answers Pending twice, and then gives the number stored under `key`, which is ten times the key.
ToyLoad toy_load(int key);

// Answers Pending once, and then gives `number` plus one.
ToyTransform toy_transform(int number);

#endif
