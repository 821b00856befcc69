// Spawning with a join handle: a future whose output is the output of another task.
//
//     AWAIT(self->handle, toy_spawn(self->executor, int, toy_ready(5)));
//     printf("%d\n", self->handle.output);
//
// Dropping a handle does not stop its task. An output that nobody takes goes to the destructor that
// its type was given in WK_VALUE. A handle works on any thread and any executor, and may outlive
// its own; but if that cancelled the task, a poll of the handle is a fault.
#ifndef TOY_SPAWN_H
#define TOY_SPAWN_H

#include "04-executor/executor.h"
#include <wakelings/value.h>

// What handles of all types share. The output follows it in memory.
typedef struct {
    WkFuture future;
    const WkValueType *type;
    struct ToyOutcome *outcome; // shared with the task
} ToyHandleCore;

// Declares ToyJoinHandle(T), for a type given to WK_VALUE.
#define TOY_JOIN_HANDLE_OF(T)   \
    typedef struct {            \
        union {                 \
            WkFuture future;    \
            ToyHandleCore core; \
        };                      \
        T output;               \
    } ToyJoinHandle_##T

// The handle of a task whose output is a `T`.
#define ToyJoinHandle(T) ToyJoinHandle_##T

// Makes a task of a future whose output is a `T`, queues it, and returns its handle. Any thread may
// call it, and so may a task.
#define toy_spawn(executor, T, ...)                                                              \
    __extension__({                                                                              \
        __auto_type toy_work = (__VA_ARGS__);                                                    \
        WK_SAME_TYPE(toy_work.output, T, "this future's output is not the handle's type, " #T);  \
        (ToyJoinHandle(T)){                                                                      \
            .core = toy_spawn_core((executor), (ToyWork){&toy_work.future, sizeof toy_work,      \
                                                         offsetof(__typeof__(toy_work), output), \
                                                         WK_VALUE_TYPE(T)})};                    \
    })

// A future of any type, as the macro describes it to the function.
typedef struct {
    const WkFuture *future;
    size_t size;
    size_t output_offset;
    const WkValueType *type;
} ToyWork;

ToyHandleCore toy_spawn_core(ToyExecutor *executor, ToyWork work);

TOY_JOIN_HANDLE_OF(int);
TOY_JOIN_HANDLE_OF(WkUnit);

#endif
