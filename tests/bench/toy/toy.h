// Put before a workload's source, this makes it spawn and run on chapter 4's executor. The futures,
// and so the channels and the select, stay the library's.
#ifndef BENCH_TOY_H
#define BENCH_TOY_H

#include "04-executor/spawn.h"
#include <wakelings/task.h>

extern ToyExecutor bench_toy;

// Runs the root and whatever it spawns, until all have finished.
void bench_toy_run(WkFuture *root);

#undef WK_JOIN_HANDLE_OF
#undef wk_spawn
#undef wk_spawn_detached

// A toy's handle, with its output under the name that the library's has.
#define WK_JOIN_HANDLE_OF(T)    \
    TOY_JOIN_HANDLE_OF(T);      \
    typedef union {             \
        ToyJoinHandle(T) toy;   \
        WkFuture future;        \
        struct {                \
            ToyHandleCore core; \
            struct {            \
                T value;        \
            } output;           \
        };                      \
    } WkJoinHandle_##T

#define wk_spawn(T, ...) ((WkJoinHandle(T)){.toy = toy_spawn(&bench_toy, T, __VA_ARGS__)})
#define wk_spawn_detached(...) toy_spawn_detached(&bench_toy, __VA_ARGS__)
#define wk_run(root) bench_toy_run(root)

#endif
