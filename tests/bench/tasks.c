// The workloads that need only the executor: spawn and yield.
#include "workloads.h"

#include <wakelings/yield.h>

enum { BATCH = 1000, YIELDERS = 100 };

typedef struct {
    WkFuture future;
    uint64_t value;
    uint64_t output;
} Give;

ASYNC(Give) {
    RETURN(self->value);
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t n;
    uint64_t base;
    WkJoinHandle(uint64_t) handles[BATCH];
    JoinSum join;
    uint64_t sum;
    WkInstant start;
    double output;
} Spawn;

ASYNC(Spawn) {
    self->start = wk_now();
    for (; self->base < self->n; self->base += BATCH) {
        for (uint64_t i = 0; i < BATCH; i++) {
            self->handles[i] = wk_spawn(uint64_t, WK_NEW(Give, .value = self->base + i));
        }
        AWAIT(self->join, bench_join_sum(self->handles, BATCH));
        self->sum += self->join.output;
    }
    RETURN(bench_finish(self->start, self->n, self->sum));
}
END_ASYNC

double bench_spawn(uint64_t n) {
    Spawn root = WK_NEW(Spawn, .n = n);
    wk_run(&root.future);
    return root.output;
}

typedef struct {
    WkFuture future;
    uint64_t next;
    uint64_t end;
    WkYield yield;
    uint64_t output;
} Yielder;

ASYNC(Yielder) {
    for (; self->next < self->end; self->next++) {
        AWAIT(self->yield, wk_yield());
        self->output += self->next;
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t n;
    WkJoinHandle(uint64_t) handles[YIELDERS];
    JoinSum join;
    WkInstant start;
    double output;
} Yields;

ASYNC(Yields) {
    self->start = wk_now();
    for (uint64_t part = 0; part < YIELDERS; part++) {
        const uint64_t share = self->n / YIELDERS;
        self->handles[part] =
            wk_spawn(uint64_t, WK_NEW(Yielder, .next = part * share, .end = (part + 1) * share));
    }
    AWAIT(self->join, bench_join_sum(self->handles, YIELDERS));
    RETURN(bench_finish(self->start, self->n, self->join.output));
}
END_ASYNC

double bench_yield(uint64_t n) {
    Yields root = WK_NEW(Yields, .n = n);
    wk_run(&root.future);
    return root.output;
}
