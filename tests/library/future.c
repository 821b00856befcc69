// Futures, wakers and the budget: the contract that everything else stands on.
#include "journal.h"

#include <pthread.h>
#include <wakelings/budget.h>

TEST(a_poll_after_ready_is_a_fault) {
    Noted done = noted("A", 0, 0);
    EXPECT_READY(&done.future, NULL);
    EXPECT_FAULT("poll-after-ready");
    lab_poll(&done.future, NULL);
}

TEST(a_poll_after_the_drop_is_a_fault) {
    Noted gone = noted("A", 1, 0);
    wk_drop(&gone.future);
    EXPECT_FAULT("poll-after-drop");
    lab_poll(&gone.future, NULL);
}

TEST(a_poll_of_a_future_that_was_never_built_is_a_fault) {
    Noted zeroed = {0};
    WkContext cx = {.waker = wk_noop_waker()};
    EXPECT_FAULT("never-built");
    wk_poll(&zeroed.future, &cx);
}

TEST(a_second_drop_is_a_fault) {
    Noted gone = noted("A", 1, 0);
    wk_drop(&gone.future);
    EXPECT_FAULT("double-drop");
    wk_drop(&gone.future);
}

typedef struct {
    WkFuture future;
    WkUnit output;
} SelfDropper;

static WkPoll drop_self(SelfDropper *self, WkContext *cx) {
    (void)cx;
    wk_drop(&self->future);
    return WK_READY;
}

WK_FUTURE(SelfDropper, .poll = drop_self);

TEST(a_drop_inside_the_last_poll_counts_as_the_first) {
    SelfDropper gone = WK_NEW(SelfDropper);
    WkContext cx = {.waker = wk_noop_waker()};
    wk_poll(&gone.future, &cx);
    EXPECT_FAULT("double-drop");
    wk_drop(&gone.future);
}

TEST(a_future_may_move_before_its_first_poll) {
    const Noted here = noted("A", 0, 0);
    Noted there = here;
    EXPECT_READY(&there.future, NULL);
    wk_drop(&there.future);
    EXPECT_JOURNAL("+A ?A -A");
}

TEST(a_move_after_the_first_poll_is_a_fault_even_at_the_drop) {
    Noted here = noted("A", 1, 0);
    EXPECT_PENDING(&here.future, NULL);
    Noted there = here;
    EXPECT_FAULT("moved-after-pin");
    wk_drop(&there.future);
}

TEST(dropping_a_zeroed_future_does_nothing) {
    Noted zeroed = {0};
    wk_drop(&zeroed.future);
    EXPECT_JOURNAL("");
}

TEST(a_clone_adds_an_owner_and_a_wake_or_a_drop_removes_one) {
    LabWaker *probe = lab_waker("the task");
    const WkWaker one = wk_waker_clone(probe->waker);
    const WkWaker other = wk_waker_clone(one);
    wk_wake_by_ref(one);
    EXPECT(probe->clones == 2 && probe->wakes == 1, "a wake by reference gave up an owner");
    wk_wake(one);
    EXPECT(probe->clones == 1 && probe->wakes == 2, "a wake did not give up exactly one owner");
    wk_waker_drop(other);
    EXPECT(probe->clones == 0 && probe->wakes == 2, "a drop woke, or kept its owner");
}

static void *use_waker(void *slot) {
    const WkWaker waker = wk_waker_take(slot);
    wk_waker_drop(wk_waker_clone(waker));
    wk_wake_by_ref(waker);
    wk_wake(waker);
    return NULL;
}

TEST(a_waker_can_be_used_on_another_thread) {
    LabWaker *probe = lab_waker("the task");
    WkWaker sent = wk_waker_clone(probe->waker);
    pthread_t thread;
    pthread_create(&thread, NULL, use_waker, &sent);
    pthread_join(thread, NULL);
    EXPECT_EQ(probe->wakes, 2, "the number of wakes");
    EXPECT(wk_waker_is_empty(sent), "taking a waker left it in its slot");
}

TEST(will_wake_never_confuses_two_tasks) {
    const WkWaker one = lab_waker("one")->waker;
    EXPECT(wk_will_wake(one, one), "a waker is not known for itself");
    EXPECT(!wk_will_wake(one, lab_waker("other")->waker), "two tasks were taken for one");
    EXPECT(!wk_will_wake(one, (WkWaker){one.data, wk_noop_waker().vtable}),
           "two kinds of waker were taken for one");
}

TEST(an_update_clones_only_when_the_task_has_changed) {
    LabWaker *old = lab_waker("old");
    LabWaker *latest = lab_waker("latest");
    WkWaker slot = {0};
    for (int i = 0; i < 3; i++) wk_waker_drop(wk_waker_update(&slot, old->waker));
    EXPECT_EQ(old->clones_made, 1, "after three updates with one waker, the clones made");
    wk_waker_drop(wk_waker_update(&slot, latest->waker));
    wk_wake(wk_waker_take(&slot));
    wk_wake(wk_waker_take(&slot));
    EXPECT(old->wakes == 0 && latest->wakes == 1, "the latest waker alone should be woken, once");
}

TEST(a_budget_allows_128_operations_and_then_wakes_the_task) {
    LabWaker *probe = lab_waker("the task");
    WkContext cx = {.waker = probe->waker};
    wk_budget_grant(&cx);
    int done = 0;
    for (; done < 1000 && !wk_budget_is_spent(&cx); done++) wk_budget_spend(&cx);
    EXPECT_EQ(done, 128, "the number of operations");
    EXPECT_EQ(probe->wakes, 1, "the number of wakes");
}

TEST(a_context_with_no_budget_has_no_limit) {
    WkContext cx = {.waker = wk_noop_waker()};
    for (int i = 0; i < 1000; i++) wk_budget_spend(&cx);
    EXPECT(!wk_budget_is_spent(&cx), "a budget that was never granted ran out");
}
