// Two tasks on one thread: while the first sleeps, the second runs from start to end.
#include "03-waker/sleep.h"
#include "04-executor/executor.h"
#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    ToySleep sleep;
    WkUnit output;
} Function;

ASYNC(Function) {
    puts("Async function: before sleep");
    AWAIT(self->sleep, toy_sleep(1000));
    puts("Async function: after sleep");
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkUnit output;
} Inner;

ASYNC(Inner) {
    puts("Async closure: inner function");
}
END_ASYNC

typedef struct {
    WkFuture future;
    int output;
} Five;

ASYNC(Five) {
    RETURN(5);
}
END_ASYNC

typedef struct {
    WkFuture future;
    Inner inner;
    Five five;
    WkUnit output;
} Closure;

ASYNC(Closure) {
    puts("Async closure: start");
    AWAIT(self->inner, WK_NEW(Inner));
    AWAIT(self->five, WK_NEW(Five));
    printf("Async closure: async func call result %d\n", self->five.output);
    puts("Async closure: end");
}
END_ASYNC

int main(void) {
    ToyExecutor executor;
    toy_executor_init(&executor);
    toy_spawn_detached(&executor, WK_NEW(Function));
    toy_spawn_detached(&executor, WK_NEW(Closure));
    toy_executor_run(&executor);
    toy_executor_destroy(&executor);
    puts("All done");
}
