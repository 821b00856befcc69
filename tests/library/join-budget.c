// A join of two futures that share one task's budget.
#include <lab/lab.h>
#include <wakelings/budget.h>
#include <wakelings/join.h>

// Always has more to do, like a receiver whose queue is never empty.
typedef struct {
    WkFuture future;
    int operations;
    WkUnit output;
} Busy;

static WkPoll busy_poll(Busy *self, WkContext *cx) {
    for (; !wk_budget_is_spent(cx); wk_budget_spend(cx)) self->operations++;
    return WK_PENDING;
}

WK_FUTURE(Busy, .poll = busy_poll);
WK_JOIN(Both, Busy, Busy);
WK_JOIN(Three, Busy, Both);

static void poll_four_times(WkFuture *join) {
    for (int polls = 0; polls < 4; polls++) {
        WkContext cx = {.waker = wk_noop_waker()};
        wk_budget_grant(&cx);
        EXPECT(wk_poll(join, &cx) == WK_PENDING, "the join finished");
    }
}

TEST(a_side_that_spends_every_budget_does_not_starve_the_other) {
    Both both = wk_join(Both, WK_NEW(Busy), WK_NEW(Busy));
    poll_four_times(&both.future);
    EXPECT_EQ(both.right.operations, 2 * WK_BUDGET, "the number of the right side's operations");
    EXPECT_EQ(both.left.operations, 2 * WK_BUDGET, "the number of the left side's operations");
    wk_drop(&both.future);
}

TEST(both_sides_of_a_join_inside_another_get_a_turn) {
    Three three = wk_join(Three, WK_NEW(Busy), wk_join(Both, WK_NEW(Busy), WK_NEW(Busy)));
    poll_four_times(&three.future);
    EXPECT_EQ(three.right.left.operations, WK_BUDGET, "the count on the inner left side");
    EXPECT_EQ(three.right.right.operations, WK_BUDGET, "the count on the inner right side");
    wk_drop(&three.future);
}
