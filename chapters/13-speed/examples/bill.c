// Yields, spawns and sleeps a thousand times on each executor, and prints what one of each costs.
#include "13-speed/examples/bill.h"
#include "03-waker/sleep.h"
#include "04-executor/spawn.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/sleep.h>
#include <wakelings/task.h>
#include <wakelings/yield.h>

enum { TIMES = 1000 };

typedef enum { YIELD, SPAWN, SLEEP, JOBS } Job;

static Job job;

typedef struct {
    WkFuture future;
    int output;
} Child;

ASYNC(Child) {
    RETURN(1);
}
END_ASYNC

typedef struct {
    WkFuture future;
    ToyExecutor *executor;
    int done;
    WkYield yield;
    ToyJoinHandle(int) child;
    ToySleep sleep;
    WkUnit output;
} ToyLoop;

ASYNC(ToyLoop) {
    for (; self->done < TIMES; self->done++) {
        if (job == YIELD) AWAIT(self->yield, wk_yield());
        if (job == SPAWN) AWAIT(self->child, toy_spawn(self->executor, int, WK_NEW(Child)));
        if (job == SLEEP) AWAIT(self->sleep, toy_sleep(1));
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    int done;
    WkYield yield;
    WkJoinHandle(int) child;
    WkSleep sleep;
    WkUnit output;
} Loop;

ASYNC(Loop) {
    for (; self->done < TIMES; self->done++) {
        if (job == YIELD) AWAIT(self->yield, wk_yield());
        if (job == SPAWN) AWAIT(self->child, wk_spawn(int, WK_NEW(Child)));
        if (job == SLEEP) AWAIT(self->sleep, wk_sleep(wk_millis(1)));
    }
}
END_ASYNC

static void on_the_toy(void) {
    ToyExecutor executor;
    toy_executor_init(&executor);
    toy_spawn_detached(&executor, WK_NEW(ToyLoop, .executor = &executor));
    toy_executor_run(&executor);
    toy_executor_destroy(&executor);
}

static void on_the_runtime(void) {
    Loop root = WK_NEW(Loop);
    wk_run(&root.future);
}

static double each(long total) {
    return (double)total / TIMES;
}

static void show(const char *name, const char *executor, Bill cost) {
    printf("%-6s %-8s %5.1f %7.1f %6.1f %8.1f %8.1f\n", name, executor, each(cost.polls),
           each(cost.allocations), each(cost.locks), each(cost.atomic_writes), each(cost.threads));
}

int main(void) {
    static const char *const names[JOBS] = {"yield", "spawn", "sleep"};
    puts("                polls  allocs  locks  atomics  threads");
    for (job = YIELD; job < JOBS; job++) {
        show(names[job], "toy", bill_for(on_the_toy));
        show("", "runtime", bill_for(on_the_runtime));
    }
}
