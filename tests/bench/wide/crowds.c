// Tasks, timers and waiters by the thousand or the million, in one batch after another.
#include "wide.h"

#include <wakelings/interval.h>
#include <wakelings/semaphore.h>

// Visits every index below `bench_size` once, in an order that no cache can guess. The factor is a
// prime, and larger than any size.
static uint64_t scattered(uint64_t i) {
    return i * 1000000007 % bench_size;
}

static uint64_t started;

typedef struct {
    WkFuture future;
    uint64_t value;
    WkYield yield;
    uint64_t output;
} Brief;

ASYNC(Brief) {
    AWAIT(self->yield, wk_yield());
    RETURN(self->value);
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t value;
    WkSleep sleep;
    uint64_t output;
} Napper;

ASYNC(Napper) {
    AWAIT(self->sleep, wk_sleep(wk_millis(self->value % 5 + 1)));
    RETURN(self->value);
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t output;
} Stuck;

static WkPoll stuck_poll(Stuck *self, WkContext *cx) {
    (void)self;
    (void)cx;
    started++;
    return WK_PENDING;
}

WK_FUTURE(Stuck, .poll = stuck_poll);

typedef enum { BRIEF, NAPPER, STUCK } Kind;

static void spawn_batch(WkJoinHandle(uint64_t) *handles, Kind kind, uint64_t base) {
    for (uint64_t i = 0; i < bench_size; i++) {
        if (kind == BRIEF) handles[i] = wk_spawn(uint64_t, WK_NEW(Brief, .value = base + i));
        if (kind == NAPPER) handles[i] = wk_spawn(uint64_t, WK_NEW(Napper, .value = base + i));
        if (kind == STUCK) handles[i] = wk_spawn(uint64_t, WK_NEW(Stuck));
    }
}

typedef struct {
    WkFuture future;
    Kind kind;
    uint64_t n, base, sum;
    WkJoinHandle(uint64_t) *handles;
    WkYield yield;
    JoinSum join;
    WkInstant start;
    double cpu_before;
    double output;
} Batches;

ASYNC(Batches) {
    self->handles = wk_alloc(bench_size * sizeof *self->handles);
    self->cpu_before = bench_cpu_ns();
    self->start = wk_now();
    for (; self->base < self->n; self->base += bench_size) {
        spawn_batch(self->handles, self->kind, self->base);
        if (self->kind == STUCK) {
            while (started < self->base + bench_size) AWAIT(self->yield, wk_yield());
            for (uint64_t i = 0; i < bench_size; i++) wk_abort(&self->handles[i]);
        }
        AWAIT(self->join, bench_join_sum(self->handles, bench_size));
        self->sum += self->join.output;
        for (uint64_t i = 0; self->kind == STUCK && i < bench_size; i++) {
            if (!self->handles[i].output.some) self->sum += self->base + i;
        }
    }
    self->output = bench_finish(self->start, self->n, self->sum);
    if (self->kind == NAPPER) self->output = (bench_cpu_ns() - self->cpu_before) / (double)self->n;
    wk_free(self->handles);
}
END_ASYNC

double bench_tasks(uint64_t n) {
    return BENCH_RUN(Batches, .kind = BRIEF, .n = n);
}

double bench_timers(uint64_t n) {
    return BENCH_RUN(Batches, .kind = NAPPER, .n = n);
}

double bench_abort(uint64_t n) {
    return BENCH_RUN(Batches, .kind = STUCK, .n = n);
}

typedef struct {
    WkFuture future;
    uint64_t next, end;
    WkInterval interval;
    WkTick tick;
    uint64_t output;
} Ticker;

ASYNC(Ticker) {
    self->interval = wk_interval(wk_millis(1), WK_MISSED_BURST);
    for (; self->next < self->end; self->next += bench_size) {
        AWAIT(self->tick, wk_tick(&self->interval));
        self->output += self->next;
    }
    wk_interval_drop(&self->interval);
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t n;
    WkJoinHandle(uint64_t) *handles;
    JoinSum join;
    double before;
    double output;
} Tickers;

ASYNC(Tickers) {
    self->handles = wk_alloc(bench_size * sizeof *self->handles);
    self->before = bench_cpu_ns();
    for (uint64_t i = 0; i < bench_size; i++) {
        self->handles[i] = wk_spawn(uint64_t, WK_NEW(Ticker, .next = i, .end = self->n));
    }
    AWAIT(self->join, bench_join_sum(self->handles, bench_size));
    self->output = (bench_cpu_ns() - self->before) / (double)self->n;
    bench_check_sum(self->n, self->join.output);
    wk_free(self->handles);
}
END_ASYNC

double bench_interval(uint64_t n) {
    return BENCH_RUN(Tickers, .n = n);
}

// Defines bench_`name`: build a batch of futures, poll each once, and drop them out of order.
#define CANCELS(name, Future, ...)                                                      \
    typedef struct {                                                                    \
        WkFuture future;                                                                \
        uint64_t n;                                                                     \
        double output;                                                                  \
    } Future##Cancels;                                                                  \
    ASYNC(Future##Cancels) {                                                            \
        {                                                                               \
            Future *futures = wk_alloc(bench_size * sizeof(Future));                    \
            uint64_t sum = 0;                                                           \
            const WkInstant start = wk_now();                                           \
            for (uint64_t base = 0; base < self->n; base += bench_size) {               \
                for (uint64_t i = 0; i < bench_size; i++) {                             \
                    futures[i] = __VA_ARGS__;                                           \
                    if (wk_poll(&futures[i].future, cx) == WK_PENDING) sum += base + i; \
                }                                                                       \
                for (uint64_t i = 0; i < bench_size; i++) {                             \
                    wk_drop(&futures[scattered(i)].future);                             \
                }                                                                       \
            }                                                                           \
            self->output = bench_finish(start, self->n, sum);                           \
            wk_free(futures);                                                           \
        }                                                                               \
    }                                                                                   \
    END_ASYNC                                                                           \
    double bench_##name(uint64_t n) {                                                   \
        return BENCH_RUN(Future##Cancels, .n = n);                                      \
    }

static WkSemaphore empty = WK_SEMAPHORE_INIT(0);

CANCELS(cancel_timer, WkSleep, wk_sleep(wk_seconds(60 + i % 1000)))
CANCELS(cancel_waiter, WkAcquire, wk_acquire(&empty, 1))
