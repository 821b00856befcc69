// Four tasks that each keep a thread busy for 100 ms, on one worker and then on more.
#include "01-poll/stopwatch.h"
#include "04-executor/workers.h"
#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    WkUnit output;
} Toil;

ASYNC(Toil) {
    toy_nap(100); // stands for a long calculation
}
END_ASYNC

int main(void) {
    ToyExecutor executor;
    toy_executor_init(&executor);
    for (int workers = 1; workers <= 4; workers *= 2) {
        const long start = toy_elapsed_ms();
        for (int i = 0; i < 4; i++) {
            toy_spawn_detached(&executor, WK_NEW(Toil));
        }
        toy_executor_run_workers(&executor, workers);
        printf("workers: %d, time: %ld ms\n", workers, toy_elapsed_ms() - start);
    }
    toy_executor_destroy(&executor);
}
