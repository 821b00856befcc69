// Counts the threads that it takes to end fifty sleeps.
#include "03-waker/sleep.h"

#include <stdatomic.h>
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/sleep.h>

enum { SLEEPS = 50 };

static atomic_int wakes;
static atomic_int threads;

// A waker that notes which thread has called it, and wakes nothing.
static void count(void *unused) {
    static _Thread_local bool seen;
    (void)unused;
    if (!seen) atomic_fetch_add(&threads, 1);
    seen = true;
    atomic_fetch_add(&wakes, 1);
}

static void ignore(void *unused) {
    (void)unused;
}

static void poll_once(WkFuture *sleep) {
    static const WkWakerVTable vtable = {
        .clone = ignore, .wake = count, .wake_by_ref = count, .drop = ignore};
    WkContext cx = {.waker = {.vtable = &vtable}};
    wk_poll(sleep, &cx);
}

typedef struct {
    WkFuture future;
    const char *kind;
    WkFuture *sleeps[SLEEPS];
    WkSleep pause;
    WkUnit output;
} Census;

ASYNC(Census) {
    for (int i = 0; i < SLEEPS; i++) {
        poll_once(self->sleeps[i]);
    }
    while (atomic_load(&wakes) < SLEEPS) {
        AWAIT(self->pause, wk_sleep(wk_millis(100)));
    }
    for (int i = 0; i < SLEEPS; i++) {
        wk_drop(self->sleeps[i]);
    }
    printf("%-9s  wakes: %d  threads: %d\n", self->kind, atomic_exchange(&wakes, 0),
           atomic_exchange(&threads, 0));
}
END_ASYNC

int main(void) {
    ToySleep toys[SLEEPS];
    Census census = WK_NEW(Census, .kind = "toy_sleep");
    for (int i = 0; i < SLEEPS; i++) {
        toys[i] = toy_sleep(500);
        census.sleeps[i] = &toys[i].future;
    }
    wk_run(&census.future);

    WkSleep timers[SLEEPS];
    census = WK_NEW(Census, .kind = "wk_sleep");
    for (int i = 0; i < SLEEPS; i++) {
        timers[i] = wk_sleep(wk_millis(500));
        census.sleeps[i] = &timers[i].future;
    }
    wk_run(&census.future);
}
