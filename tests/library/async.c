// Async functions: laziness, resuming, cancellation and clean-up.
#include "journal.h"

#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    bool leave_early;
    Noted first, second;
    int output;
} Sum;

static void sum_cleanup(Sum *self) {
    (void)self;
    journal_add("cleanup", "");
}

static void sum_discard(Sum *self) {
    (void)self;
    journal_add("x", "Sum");
}

ASYNC(Sum, .cleanup = sum_cleanup, .discard = sum_discard) {
    AWAIT(self->first, noted("A", 1, 10));
    if (self->leave_early) RETURN(-1);
    AWAIT(self->second, noted("B", 2, 20));
    RETURN(self->first.output + self->second.output);
}
END_ASYNC

TEST(none_of_the_body_runs_before_the_first_poll) {
    Sum sum = WK_NEW(Sum);
    EXPECT_JOURNAL("");
    wk_drop(&sum.future);
    EXPECT_JOURNAL("cleanup");
}

TEST(each_poll_resumes_at_the_await_that_was_pending) {
    Sum sum = WK_NEW(Sum);
    EXPECT_PENDING(&sum.future, NULL);
    EXPECT_JOURNAL("+A ?A");
    EXPECT_PENDING(&sum.future, NULL);
    EXPECT_JOURNAL("?A -A +B ?B");
    EXPECT_PENDING(&sum.future, NULL); // a poll with no wake before it does no harm
    EXPECT_JOURNAL("?B");
    EXPECT_READY(&sum.future, NULL);
    EXPECT_JOURNAL("?B -B cleanup");
    wk_drop(&sum.future);
    EXPECT_JOURNAL("");
    EXPECT_EQ(sum.output, 30, "the output, after the drop,");
    wk_discard(&sum.future);
    EXPECT_JOURNAL("xSum");
}

TEST(an_early_return_cleans_up_once) {
    Sum sum = WK_NEW(Sum, .leave_early = true);
    EXPECT_PENDING(&sum.future, NULL);
    EXPECT_READY(&sum.future, NULL);
    wk_drop(&sum.future);
    EXPECT_JOURNAL("+A ?A ?A -A cleanup");
    EXPECT_EQ(sum.output, -1, "the output");
}

TEST(cancelling_drops_the_awaited_child_and_then_cleans_up) {
    const int polls = 1 + lab_choose(3);
    Sum sum = WK_NEW(Sum);
    for (int i = 0; i < polls; i++) EXPECT_PENDING(&sum.future, NULL);
    journal[0] = '\0';
    wk_drop(&sum.future);
    EXPECT_JOURNAL(polls == 1 ? "-A cleanup" : "-B cleanup");
}

TEST(a_finished_function_that_is_polled_again_faults_even_unchecked) {
    Sum sum = WK_NEW(Sum);
    WkContext cx = {.waker = wk_noop_waker()};
    while (wk_poll(&sum.future, &cx) == WK_PENDING) continue;
    EXPECT_FAULT("Sum was polled after it had finished");
    sum.future.vtable->poll(&sum.future, &cx);
}

TEST(an_unknown_resume_point_is_a_fault) {
    Sum sum = WK_NEW(Sum);
    sum.future.resume = 99;
    EXPECT_FAULT("unknown-resume-point");
    lab_poll(&sum.future, NULL);
}

typedef struct {
    WkFuture future;
    Noted *lent;
} Borrower;

ASYNC(Borrower) {
    AWAIT_LENT(*self->lent);
}
END_ASYNC

TEST(a_lent_future_is_dropped_neither_by_cancelling_nor_by_finishing) {
    Noted lent = noted("A", 1, 0);
    Borrower cancelled = WK_NEW(Borrower, .lent = &lent);
    EXPECT_PENDING(&cancelled.future, NULL);
    wk_drop(&cancelled.future);
    Borrower finished = WK_NEW(Borrower, .lent = &lent);
    EXPECT_READY(&finished.future, NULL);
    wk_drop(&finished.future);
    EXPECT_JOURNAL("+A ?A ?A");
    wk_drop(&lent.future);
}

typedef struct {
    WkFuture future;
} StrayBreak;

ASYNC(StrayBreak) {
    break;
}
END_ASYNC

TEST(a_break_outside_any_loop_is_a_fault) {
    StrayBreak stray = WK_NEW(StrayBreak);
    EXPECT_FAULT("outside any loop");
    lab_poll(&stray.future, NULL);
}

typedef struct {
    WkFuture future;
    LabScript *script;
    LabFuture child;
} Waiter;

ASYNC(Waiter) {
    AWAIT(self->child, lab_future(self->script));
}
END_ASYNC

TEST(the_child_is_given_the_latest_waker) {
    LabWaker *old = lab_waker("old");
    LabWaker *latest = lab_waker("latest");
    Waiter waiter = WK_NEW(Waiter, .script = lab_script("Gate", .gated = true));
    EXPECT_PENDING(&waiter.future, old);
    EXPECT_PENDING(&waiter.future, latest);
    lab_open(waiter.script);
    EXPECT(old->wakes == 0 && latest->wakes == 1, "the latest waker alone should be woken, once");
    wk_drop(&waiter.future);
}
