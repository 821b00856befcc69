// A task spawns two more, and awaits their handles one after the other.
#include "01-poll/stopwatch.h"
#include "03-waker/sleep.h"
#include "04-executor/spawn.h"
#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    int ms;
    ToySleep sleep;
    int output;
} Child;

ASYNC(Child) {
    AWAIT(self->sleep, toy_sleep(self->ms));
    RETURN(self->ms);
}
END_ASYNC

typedef struct {
    WkFuture future;
    ToyExecutor *executor;
    ToyJoinHandle(int) slow, quick;
    WkUnit output;
} Parent;

static void let_go(Parent *self) {
    wk_drop(&self->slow.future);
    wk_drop(&self->quick.future);
}

ASYNC(Parent, .cleanup = let_go) {
    self->slow = toy_spawn(self->executor, int, WK_NEW(Child, .ms = 300));
    self->quick = toy_spawn(self->executor, int, WK_NEW(Child, .ms = 200));
    AWAIT_LENT(self->slow);
    AWAIT_LENT(self->quick);
    printf("%d ms of sleep", self->slow.output + self->quick.output);
}
END_ASYNC

int main(void) {
    const long start = toy_elapsed_ms();
    ToyExecutor executor;
    toy_executor_init(&executor);
    toy_spawn_detached(&executor, WK_NEW(Parent, .executor = &executor));
    toy_executor_run(&executor);
    toy_executor_destroy(&executor);
    printf(" took %ld ms\n", toy_elapsed_ms() - start);
}
