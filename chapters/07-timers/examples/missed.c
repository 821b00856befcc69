// An interval of 100 ms whose owner is away from the first tick until 350 ms.
#include "01-poll/stopwatch.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/interval.h>

typedef struct {
    WkFuture future;
    WkInterval beat;
    long start;
    int ticks;
    WkTick tick;
    WkSleep away;
    WkUnit output;
} Latecomer;

static void stop_beat(Latecomer *self) {
    wk_interval_drop(&self->beat);
}

ASYNC(Latecomer, .cleanup = stop_beat) {
    AWAIT(self->tick, wk_tick(&self->beat));
    AWAIT(self->away, wk_sleep(wk_millis(350)));
    for (; self->ticks < 4; self->ticks++) {
        AWAIT(self->tick, wk_tick(&self->beat));
        printf("%s%ld", self->ticks == 0 ? "\t" : ", ", toy_elapsed_ms() - self->start);
    }
    putchar('\n');
}
END_ASYNC

static void show(const char *name, WkMissedTicks missed) {
    printf("`%s`", name);
    Latecomer root =
        WK_NEW(Latecomer, .beat = wk_interval(wk_millis(100), missed), .start = toy_elapsed_ms());
    wk_run(&root.future);
}

int main(void) {
    puts("Policy\tThe next four ticks come at");
    show("WK_MISSED_BURST", WK_MISSED_BURST);
    show("WK_MISSED_DELAY", WK_MISSED_DELAY);
    show("WK_MISSED_SKIP", WK_MISSED_SKIP);
}
