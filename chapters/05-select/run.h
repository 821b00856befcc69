// Runs an example's future on chapter 4's executor.
#ifndef TOY_RUN_H
#define TOY_RUN_H

#include "04-executor/executor.h"

// Makes an executor, and runs the future on it as its only task.
#define toy_run(...)                                    \
    do {                                                \
        ToyExecutor toy_executor;                       \
        toy_executor_init(&toy_executor);               \
        toy_spawn_detached(&toy_executor, __VA_ARGS__); \
        toy_executor_run(&toy_executor);                \
        toy_executor_destroy(&toy_executor);            \
    } while (0)

#endif
