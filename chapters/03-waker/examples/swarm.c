// Joins sixteen naive sleeps, and counts their threads: one for each Pending.
#include "03-waker/block-on.h"
#include "03-waker/naive-sleep.h"
#include <stdio.h>

enum { SLEEPS = 16 };

typedef struct {
    WkFuture future;
    ToyNaiveSleep sleeps[SLEEPS];
    bool finished[SLEEPS];
    int output; // how many threads were started
} JoinAll;

static WkPoll join_all_poll(JoinAll *self, WkContext *cx) {
    int pending = 0;
    for (int i = 0; i < SLEEPS; i++) {
        if (self->finished[i]) continue;
        self->finished[i] = wk_poll(&self->sleeps[i].future, cx) == WK_READY;
        if (!self->finished[i]) pending++;
    }
    self->output += pending;
    return pending > 0 ? WK_PENDING : WK_READY;
}

static void join_all_drop(JoinAll *self) {
    for (int i = 0; i < SLEEPS; i++) {
        wk_drop(&self->sleeps[i].future);
    }
}

WK_FUTURE(JoinAll, .poll = join_all_poll, .drop = join_all_drop);

int main(void) {
    JoinAll all = WK_NEW(JoinAll);
    for (int i = 0; i < SLEEPS; i++) {
        all.sleeps[i] = toy_naive_sleep(10L * (i + 1));
    }
    printf("%d sleeps, %d threads\n", SLEEPS, toy_block_on(all));
}
