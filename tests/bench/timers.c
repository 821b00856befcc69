// The workloads on timers: timeout, sleepers and idle.
#include "workloads.h"

#include <wakelings/timeout.h>
#include <wakelings/yield.h>

static uint64_t parked;

typedef struct {
    WkFuture future;
    WkSleep sleep;
    WkUnit output;
} Parked;

ASYNC(Parked) {
    parked++;
    AWAIT(self->sleep, wk_sleep(wk_seconds(3600)));
    bench_require(false, "sleeping for an hour");
}
END_ASYNC

// Finishes once `count` detached tasks are asleep for an hour.
typedef struct {
    WkFuture future;
    uint64_t count;
    WkSleep sleep;
    WkUnit output;
} ParkTasks;

ASYNC(ParkTasks) {
    for (uint64_t i = 0; i < self->count; i++) {
        wk_spawn_detached(WK_NEW(Parked));
    }
    while (parked != self->count) {
        AWAIT(self->sleep, wk_sleep(wk_millis(1)));
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t value;
    WkYield yield;
    uint64_t output;
} YieldOnce;

ASYNC(YieldOnce) {
    AWAIT(self->yield, wk_yield());
    RETURN(self->value);
}
END_ASYNC

WK_TIMEOUT(Limited, YieldOnce);

typedef struct {
    WkFuture future;
    uint64_t n;
    uint64_t i;
    ParkTasks park;
    Limited limited;
    uint64_t sum;
    WkInstant start;
    double output;
} Timeouts;

ASYNC(Timeouts) {
    AWAIT(self->park, WK_NEW(ParkTasks, .count = 10000));
    self->start = wk_now();
    for (; self->i < self->n; self->i++) {
        AWAIT(self->limited,
              wk_timeout(Limited, wk_seconds(10), WK_NEW(YieldOnce, .value = self->i)));
        self->sum += self->limited.output.value;
    }
    RETURN(bench_finish(self->start, self->n, self->sum));
}
END_ASYNC

double bench_timeout(uint64_t n) {
    Timeouts root = WK_NEW(Timeouts, .n = n);
    wk_run(&root.future);
    return root.output;
}

typedef struct {
    WkFuture future;
    uint64_t value;
    WkSleep sleep;
    uint64_t output;
} Sleeper;

ASYNC(Sleeper) {
    AWAIT(self->sleep, wk_sleep(wk_millis(self->value % 50 + 1)));
    RETURN(self->value);
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t n;
    WkJoinHandle(uint64_t) *handles;
    JoinSum join;
    double before;
    double output;
} Sleepers;

ASYNC(Sleepers) {
    self->before = bench_cpu_ns();
    self->handles = wk_alloc(self->n * sizeof *self->handles);
    for (uint64_t i = 0; i < self->n; i++) {
        self->handles[i] = wk_spawn(uint64_t, WK_NEW(Sleeper, .value = i));
    }
    AWAIT(self->join, bench_join_sum(self->handles, self->n));
    wk_free(self->handles);
    bench_check_sum(self->n, self->join.output);
    RETURN((bench_cpu_ns() - self->before) / (double)self->n);
}
END_ASYNC

double bench_sleepers(uint64_t n) {
    Sleepers root = WK_NEW(Sleepers, .n = n);
    wk_run(&root.future);
    return root.output;
}

typedef struct {
    WkFuture future;
    uint64_t n;
    WkSleep sleep;
    ParkTasks park;
    double before;
    double output;
} Idle;

ASYNC(Idle) {
    AWAIT(self->sleep, wk_sleep(wk_millis(1))); // sets the timers up first
    self->before = bench_resident_bytes();
    AWAIT(self->park, WK_NEW(ParkTasks, .count = self->n));
    RETURN((bench_resident_bytes() - self->before) / (double)self->n);
}
END_ASYNC

double bench_idle(uint64_t n) {
    Idle root = WK_NEW(Idle, .n = n);
    wk_run(&root.future);
    return root.output;
}
