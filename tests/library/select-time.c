// Selects with sleeps in them, on the library's executor.
#include <lab/lab.h>
#include <wakelings/executor.h>
#include <wakelings/select.h>
#include <wakelings/sleep.h>

typedef struct {
    WkFuture future;
    int trip;
    WkSelect select;
    WkSleep deadline, tick;
    bool output; // whether the deadline's handler ran
} Loop;

typedef Loop Rebuilt, Lent, Guarded;

static void drop_deadline(Loop *self) {
    wk_drop(&self->deadline.future);
}

ASYNC(Rebuilt) {
    for (; self->trip < 10; self->trip++) {
        SELECT(self->select)
        ON(self->deadline, wk_sleep(wk_millis(50))) RETURN(true);
        ON(self->tick, wk_sleep(wk_millis(20))) continue;
        END_SELECT
    }
}
END_ASYNC

ASYNC(Lent, .cleanup = drop_deadline) {
    self->deadline = wk_sleep(wk_millis(50));
    for (; self->trip < 10; self->trip++) {
        SELECT(self->select)
        ON_LENT(self->deadline) RETURN(true);
        ON(self->tick, wk_sleep(wk_millis(20))) continue;
        END_SELECT
    }
}
END_ASYNC

ASYNC(Guarded, .cleanup = drop_deadline) {
    self->deadline = wk_sleep(wk_millis(50));
    while (!wk_sleep_is_elapsed(&self->deadline)) {
        SELECT(self->select)
        ON_LENT(self->deadline, IF(!wk_sleep_is_elapsed(&self->deadline))) RETURN(true);
        ON(self->tick, wk_sleep(wk_millis(30))) AWAIT(self->tick, wk_sleep(wk_millis(30)));
        END_SELECT
    }
}
END_ASYNC

static void expect_loop(Loop loop, bool timed_out, long ms) {
    wk_run(&loop.future);
    EXPECT_EQ(loop.output, timed_out, "whether the deadline's handler ran");
    EXPECT_EQ(lab_now_ms(), ms, "the time in ms at the end");
}

LAB_TEST(a_sleep_built_on_each_trip_never_fires_beside_a_quicker_branch) {
    expect_loop(WK_NEW(Rebuilt), false, 200);
}

LAB_TEST(a_lent_sleep_fires_at_its_deadline) {
    expect_loop(WK_NEW(Lent), true, 50);
}

LAB_TEST(an_is_elapsed_guard_misses_a_deadline_that_passes_during_a_handler) {
    expect_loop(WK_NEW(Guarded), false, 60);
}
