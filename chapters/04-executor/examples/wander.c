// A task goes to sleep on one worker, and finds that worker busy when it wakes.
#include "01-poll/stopwatch.h"
#include "03-waker/sleep.h"
#include "04-executor/workers.h"
#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    WkUnit output;
} Toil;

ASYNC(Toil) {
    toy_nap(200); // stands for a long calculation
}
END_ASYNC

int main(void) {
    ToyExecutor executor;
    toy_executor_init(&executor);
    toy_spawn_detached(&executor, toy_sleep(100));
    toy_spawn_detached(&executor, WK_NEW(Toil));
    toy_executor_run_workers(&executor, 2);
    toy_executor_destroy(&executor);
    puts("both finished");
}
