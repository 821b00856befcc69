// An idle hook that serves one alarm, with no thread.
#include "01-poll/stopwatch.h"

#include <stdio.h>
#include <wakelings/executor.h>
#include <wakelings/idle.h>

enum { RING_AT_MS = 300 };

static WkWaker sleeper;

static int bell_check(WkIdleHook *hook) {
    (void)hook;
    const long left = RING_AT_MS - toy_elapsed_ms();
    printf("check, with %ld ms left\n", left);
    if (left > 0) return (int)left;
    wk_wake(wk_waker_take(&sleeper));
    return WK_NO_LIMIT;
}

static const WkIdleVTable bell_vtable = {.check = bell_check};
static WkIdleHook bell = {.vtable = &bell_vtable};

typedef struct {
    WkFuture future;
    WkUnit output;
} Ring;

static WkPoll ring_poll(Ring *self, WkContext *cx) {
    (void)self;
    if (toy_elapsed_ms() >= RING_AT_MS) return WK_READY;
    if (wk_idle_find(&bell_vtable) == NULL) wk_idle_add(&bell);
    wk_waker_drop(wk_waker_update(&sleeper, cx->waker));
    return WK_PENDING;
}

WK_FUTURE(Ring, .poll = ring_poll);

int main(void) {
    Ring root = WK_NEW(Ring);
    wk_run(&root.future);
    printf("rang at %ld ms\n", toy_elapsed_ms());
}
