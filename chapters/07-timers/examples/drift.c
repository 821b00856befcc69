// A job that takes 30 ms and should start every 100, paced by a sleep and by an interval.
#include "01-poll/stopwatch.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/interval.h>

typedef struct {
    WkFuture future;
    int round;
    long start;
    WkSleep job;
    WkSleep pause;
    WkInterval beat;
    WkTick tick;
    WkUnit output;
} Pacing;

static void stop_beat(Pacing *self) {
    wk_interval_drop(&self->beat);
}

ASYNC(Pacing, .cleanup = stop_beat) {
    printf("with a sleep:    ");
    self->start = toy_elapsed_ms();
    for (self->round = 0; self->round < 5; self->round++) {
        printf(" %3ld", toy_elapsed_ms() - self->start);
        AWAIT(self->job, wk_sleep(wk_millis(30)));
        AWAIT(self->pause, wk_sleep(wk_millis(100)));
    }

    printf("\nwith an interval:");
    self->start = toy_elapsed_ms();
    self->beat = wk_interval(wk_millis(100), WK_MISSED_BURST);
    for (self->round = 0; self->round < 5; self->round++) {
        AWAIT(self->tick, wk_tick(&self->beat));
        printf(" %3ld", toy_elapsed_ms() - self->start);
        AWAIT(self->job, wk_sleep(wk_millis(30)));
    }
    putchar('\n');
}
END_ASYNC

int main(void) {
    Pacing root = WK_NEW(Pacing);
    wk_run(&root.future);
}
