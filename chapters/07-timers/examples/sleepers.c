// Ten thousand sleepers under a time limit, and an interval that reports on them, on one thread.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/interval.h>
#include <wakelings/task.h>
#include <wakelings/timeout.h>

enum { SLEEPERS = 10000, PERIOD_MS = 200, LIMIT_MS = 900 };

static int rested;
static int roused;

WK_TIMEOUT(Nap, WkSleep);

typedef struct {
    WkFuture future;
    WkInstant start;
    WkDuration length;
    Nap nap;
    WkUnit output;
} Sleeper;

ASYNC(Sleeper) {
    AWAIT(self->nap, wk_timeout_at(Nap, wk_after(self->start, wk_millis(LIMIT_MS)),
                                   wk_sleep_until(wk_after(self->start, self->length))));
    *(self->nap.output.elapsed ? &roused : &rested) += 1;
}
END_ASYNC

// Every fifth sleeper wants an hour. The rest wake in four groups, each with 2,000 deadlines.
static WkDuration length_for(uint64_t i) {
    return i % 5 == 4 ? wk_seconds(3600) : wk_micros(1000 * (i % 5 * PERIOD_MS + 90) + i);
}

typedef struct {
    WkFuture future;
    WkInstant start;
    WkInterval beat;
    WkTick tick;
    WkUnit output;
} Warden;

static void stop_beat(Warden *self) {
    wk_interval_drop(&self->beat);
}

static void report(WkDuration time) {
    printf("%4d ms: %5d asleep, %4d rested, %4d timed out\n", (int)wk_as_millis(time),
           SLEEPERS - rested - roused, rested, roused);
}

ASYNC(Warden, .cleanup = stop_beat) {
    self->start = wk_now();
    self->beat = wk_interval_at(self->start, wk_millis(PERIOD_MS), WK_MISSED_BURST);
    for (uint64_t i = 0; i < SLEEPERS; i++) {
        wk_spawn_detached(WK_NEW(Sleeper, .start = self->start, .length = length_for(i)));
    }
    while (rested + roused < SLEEPERS) {
        AWAIT(self->tick, wk_tick(&self->beat));
        report(wk_between(self->start, self->tick.output));
    }
}
END_ASYNC

int main(void) {
    Warden root = WK_NEW(Warden);
    wk_run(&root.future);
}
