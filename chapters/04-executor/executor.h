// The executor: many tasks on one thread.
//
//     ToyExecutor executor;
//     toy_executor_init(&executor);
//     toy_spawn_detached(&executor, toy_sleep(100));
//     toy_executor_run(&executor);
//     toy_executor_destroy(&executor);
//
// Any thread may spawn, and so may a task. The other functions are for the thread that owns the
// executor, and never for one of its tasks.
#ifndef TOY_EXECUTOR_H
#define TOY_EXECUTOR_H

#include "04-executor/task.h"

// An executor must not move once it is initialised.
typedef struct {
    ToyQueue queue; // every unfinished task counts as one sender

    pthread_mutex_t mutex;
    ToyTask *unfinished; // under `mutex`: a list, which is not an owner of its tasks
} ToyExecutor;

// Sets up an executor with no tasks.
void toy_executor_init(ToyExecutor *executor);

// Cancels the tasks that are unfinished. Their wakers stay safe to use, and do nothing.
void toy_executor_destroy(ToyExecutor *executor);

// Makes a task of a future that has not been polled, and queues it. Its output will be discarded.
#define toy_spawn_detached(executor, ...)                                                  \
    do {                                                                                   \
        __auto_type toy_spawned = (__VA_ARGS__);                                           \
        toy_executor_add((executor), toy_spawned.future.vtable->name, &toy_spawned.future, \
                         sizeof toy_spawned);                                              \
    } while (0)

// The function behind it. It moves the future, of `size` bytes, to the heap.
void toy_executor_add(ToyExecutor *executor, const char *name, const WkFuture *future, size_t size);

// Polls tasks as they are queued, and sleeps when none is, until all have finished. It may be
// called again after more have been spawned.
void toy_executor_run(ToyExecutor *executor);

// The same, but returns where toy_executor_run would sleep.
void toy_executor_run_until_idle(ToyExecutor *executor);

// Gives a task that the caller has popped its poll, if it is due one. The caller still has to
// release the task. Several threads may call this at once, for different tasks.
void toy_executor_poll(ToyExecutor *executor, ToyTask *task);

#endif
