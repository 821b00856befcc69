// The draft's three trials, on the finished executor. The last of them stops the program.
#include "01-poll/stopwatch.h"
#include "04-executor/executor.h"
#include "04-executor/trials.h"
#include <stdio.h>

static void try_noisy(ToyExecutor *executor) {
    ToyFindings seen = {0};
    const long start = toy_elapsed_ms();
    toy_spawn_detached(executor, toy_noisy(&seen));
    toy_executor_run(executor);
    printf("noisy:      %ld ms, polls: %d, different wakers: %d\n", toy_elapsed_ms() - start,
           seen.polls, seen.wakers);
}

int main(void) {
    ToyFindings hoard = {0};
    ToyExecutor executor;
    toy_executor_init(&executor);
    try_noisy(&executor);
    toy_spawn_detached(&executor, toy_hoarder(&hoard));
    toy_executor_run_until_idle(&executor);
    toy_executor_destroy(&executor);
    printf("hoarder:    %s\n", hoard.dropped ? "dropped" : "never dropped");
    fflush(stdout);

    toy_executor_init(&executor);
    toy_spawn_detached(&executor, toy_forgetful());
    toy_executor_run(&executor);
    toy_executor_destroy(&executor);
}
