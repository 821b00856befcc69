// Ways to poll a timer by hand, for the suites of the timers. Times are in milliseconds.
#ifndef TESTS_TIMER_FIXTURE_H
#define TESTS_TIMER_FIXTURE_H

#include "executor_fixture.h"

#include <time.h>

// The instant `ms` after the start of the test. Unlike wk_now, this leaves the last reading alone.
static inline WkInstant at_ms(uint64_t ms) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const WkInstant start = {wk_seconds((uint64_t)now.tv_sec).nanos +
                             (uint64_t)(now.tv_nsec - lab_now_ns())};
    return wk_after(start, wk_millis(ms));
}

#define EXPECT_TIME(ms, what) EXPECT_EQ_AS("wrong-time", lab_now_ms(), ms, "the time in ms " what)

typedef struct {
    WkFuture future;
    WkFuture *polled;
    LabWaker *waker;
    WkPoll expected;
    WkPlace place;
} Poller;

ASYNC(Poller) {
    lab_expect_answer(self->polled, self->waker, self->expected, self->place);
}
END_ASYNC

static inline void expect_inside(WkFuture *future, LabWaker *waker, WkPoll expected,
                                 WkPlace place) {
    Poller root =
        WK_NEW(Poller, .polled = future, .waker = waker, .expected = expected, .place = place);
    wk_block_on(executor, &root.future);
}

// EXPECT_PENDING and EXPECT_READY, from inside the executor.
#define EXPECT_PENDING_INSIDE(future, waker) expect_inside(future, waker, WK_PENDING, WK_HERE)
#define EXPECT_READY_INSIDE(future, waker) expect_inside(future, waker, WK_READY, WK_HERE)

#endif
