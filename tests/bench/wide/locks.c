// The three locks, free and fought over. One use in four of a read-write lock is a write.
#include "wide.h"

#include <wakelings/mutex.h>
#include <wakelings/rwlock.h>

enum { PERMITS = 4 };

static WkAcquire use_mutex(WkMutex *mutex, uint64_t i) {
    (void)i;
    return wk_mutex_lock(mutex);
}

static WkAcquire use_rwlock(WkRwLock *lock, uint64_t i) {
    return i % 4 == 0 ? wk_rwlock_write(lock) : wk_rwlock_read(lock);
}

static WkAcquire use_semaphore(WkSemaphore *semaphore, uint64_t i) {
    (void)i;
    return wk_acquire(semaphore, 1);
}

// Spawns the tasks that share one lock, and adds up their outputs.
typedef struct {
    WkFuture future;
    uint64_t n;
    WkJoinHandle(uint64_t) (*spawn)(uint64_t first, uint64_t end);
    WkJoinHandle(uint64_t) *handles;
    JoinSum join;
    WkInstant start;
    double output;
} Contest;

ASYNC(Contest) {
    self->handles = wk_alloc(bench_size * sizeof *self->handles);
    self->start = wk_now();
    for (uint64_t i = 0; i < bench_size; i++) self->handles[i] = self->spawn(i, self->n);
    AWAIT(self->join, bench_join_sum(self->handles, bench_size));
    self->output = bench_finish(self->start, self->n, self->join.output);
    wk_free(self->handles);
}
END_ASYNC

// Defines both workloads for one kind of lock. In the second, each task yields while it holds it.
#define WORKLOADS(name, Lock, ...)                                                    \
    typedef struct {                                                                  \
        WkFuture future;                                                              \
        uint64_t n, i, at, sum;                                                       \
        Lock *locks;                                                                  \
        WkAcquire acquire;                                                            \
        WkInstant start;                                                              \
        double output;                                                                \
    } Lock##Alone;                                                                    \
    ASYNC(Lock##Alone) {                                                              \
        self->locks = wk_alloc(bench_size * sizeof(Lock));                            \
        for (uint64_t i = 0; i < bench_size; i++) self->locks[i] = (Lock)__VA_ARGS__; \
        self->start = wk_now();                                                       \
        while (self->i < self->n) {                                                   \
            for (self->at = 0; self->at < bench_size; self->at++, self->i++) {        \
                AWAIT(self->acquire, use_##name(&self->locks[self->at], self->i));    \
                self->sum += self->i;                                                 \
                wk_permit_release(&self->acquire.output);                             \
            }                                                                         \
        }                                                                             \
        self->output = bench_finish(self->start, self->n, self->sum);                 \
        wk_free(self->locks);                                                         \
    }                                                                                 \
    END_ASYNC                                                                         \
    double bench_##name(uint64_t n) {                                                 \
        return BENCH_RUN(Lock##Alone, .n = n);                                        \
    }                                                                                 \
    static Lock shared_##name = __VA_ARGS__;                                          \
    typedef struct {                                                                  \
        WkFuture future;                                                              \
        uint64_t next, end;                                                           \
        WkAcquire acquire;                                                            \
        WkYield yield;                                                                \
        uint64_t output;                                                              \
    } Lock##Rival;                                                                    \
    ASYNC(Lock##Rival) {                                                              \
        for (; self->next < self->end; self->next += bench_size) {                    \
            AWAIT(self->acquire, use_##name(&shared_##name, self->next));             \
            AWAIT(self->yield, wk_yield());                                           \
            self->output += self->next;                                               \
            wk_permit_release(&self->acquire.output);                                 \
        }                                                                             \
    }                                                                                 \
    END_ASYNC                                                                         \
    static WkJoinHandle(uint64_t) spawn_##name(uint64_t first, uint64_t end) {        \
        return wk_spawn(uint64_t, WK_NEW(Lock##Rival, .next = first, .end = end));    \
    }                                                                                 \
    double bench_##name##_queue(uint64_t n) {                                         \
        return BENCH_RUN(Contest, .n = n, .spawn = spawn_##name);                     \
    }

WORKLOADS(mutex, WkMutex, WK_MUTEX_INIT)
WORKLOADS(rwlock, WkRwLock, WK_RWLOCK_INIT)
WORKLOADS(semaphore, WkSemaphore, WK_SEMAPHORE_INIT(PERMITS))
