// Two tasks take turns on one thread.
#include "03-waker/yield.h"
#include "04-executor/executor.h"
#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    const char *name;
    ToyYield yield;
    WkUnit output;
} Guest;

ASYNC(Guest) {
    printf("%s: after you\n", self->name);
    AWAIT(self->yield, toy_yield());
    printf("%s: thank you\n", self->name);
}
END_ASYNC

int main(void) {
    ToyExecutor executor;
    toy_executor_init(&executor);
    toy_spawn_detached(&executor, WK_NEW(Guest, .name = "Ann"));
    toy_spawn_detached(&executor, WK_NEW(Guest, .name = "Bob"));
    toy_executor_run(&executor);
    toy_executor_destroy(&executor);
}
