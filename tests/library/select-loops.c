// Selects among other code: loops, lent futures, handlers that await, and the limits.
#include "journal.h"

#include <wakelings/select.h>

typedef struct {
    WkFuture future;
    WkSelect select;
    int trip;
    Noted a, b;
    Noted *lent;
    LabScript *script;
    LabFuture yield;
    int output;
} Body;

typedef Body Exhausted, Trips, Lender, Nested, Yielder, OnlyElse, Widest;

ASYNC(Exhausted) {
    SELECT(self->select)
    ON(self->a, noted("A", 0, 0), IF(false)) {
    }
    ON(self->b, noted("B", 0, 0), MATCH(false)) {
    }
    END_SELECT
}
END_ASYNC

TEST(no_branch_left_and_no_else_is_a_fault) {
    Exhausted body = WK_NEW(Exhausted);
    EXPECT_FAULT("select-exhausted");
    lab_poll(&body.future, NULL);
}

ASYNC(Trips) {
    for (;; self->trip++) {
        SELECT_BIASED(self->select)
        ON(self->a, noted("A", 0, self->trip), MATCH(self->a.output == 2), IF(self->trip != 1)) {
            break;
        }
        ON(self->b, noted("B", 0, 0)) {
            continue;
        }
        END_SELECT
        journal_add("unreachable", "");
    }
    RETURN(self->trip);
}
END_ASYNC

TEST(being_disabled_lasts_one_entry_and_break_acts_on_the_users_loop) {
    Trips body = WK_NEW(Trips);
    EXPECT_READY(&body.future, NULL);
    EXPECT_JOURNAL("+A +B ?A xA ?B -A -B +A +B ?B -A -B +A +B ?A -A -B");
    EXPECT_EQ(body.output, 2, "the trip in which A won");
    wk_drop(&body.future);
}

ASYNC(Lender) {
    SELECT_BIASED(self->select)
    ON_LENT(*self->lent) {
        RETURN(self->lent->output);
    }
    ON(self->b, noted("B", self->trip, 0)) {
    }
    END_SELECT
}
END_ASYNC

static int lend(Noted *lent, int others_pendings) {
    Lender body = WK_NEW(Lender, .lent = lent, .trip = others_pendings);
    lab_poll(&body.future, NULL);
    wk_drop(&body.future);
    return body.output;
}

TEST(a_lent_future_survives_losing_and_cancelling_and_goes_on) {
    Noted lent = noted("L", 2, 7);
    lend(&lent, 0);
    lend(&lent, NEVER);
    EXPECT_EQ(lend(&lent, 0), 7, "the lent future's output");
    EXPECT_JOURNAL("+L +B ?L ?B -B +B ?L ?B -B +B ?L -B");
    wk_drop(&lent.future);
}

TEST(lending_a_finished_future_again_polls_it_again) {
    Noted lent = noted("L", 0, 7);
    lend(&lent, 0);
    EXPECT_FAULT("poll-after-ready");
    lend(&lent, 0);
}

ASYNC(Nested) {
    SELECT_BIASED(self->select)
    ON_LENT(*self->lent) {
    }
    ON(self->a, noted("A", 0, 0)) {
        AWAIT(self->b, noted("B", 1, 0));
        SELECT(self->select)
        ON(self->b, noted("C", 1, 0)) {
            journal_add("!", "C");
        }
        END_SELECT
    }
    END_SELECT
}
END_ASYNC

TEST(a_handler_may_await_and_select_and_no_branch_is_polled_meanwhile) {
    static const char *const endings[] = {"+L +A ?L ?A -A +B ?B -B",
                                          "+L +A ?L ?A -A +B ?B ?B -B +C ?C -C",
                                          "+L +A ?L ?A -A +B ?B ?B -B +C ?C ?C -C !C"};
    const int extra_polls = lab_choose(3);
    Noted lent = noted("L", 1, 0);
    Nested body = WK_NEW(Nested, .lent = &lent);
    for (int i = 0; i <= extra_polls; i++) lab_poll(&body.future, NULL);
    wk_drop(&body.future);
    EXPECT_JOURNAL(endings[extra_polls]);
    wk_drop(&lent.future);
    journal[0] = '\0';
}

ASYNC(Yielder) {
    for (; self->trip < 1000; self->trip++) {
        SELECT_BIASED(self->select)
        ON(self->yield, lab_future(self->script)) {
        }
        ON(self->a, noted("A", 0, 0)) {
            self->output++;
        }
        END_SELECT
    }
}
END_ASYNC

TEST(a_yield_in_one_branch_does_not_suspend_a_select_with_a_ready_one, .steps = 1000000) {
    Yielder body = WK_NEW(Yielder, .script = lab_script("Yield", .pendings = 1));
    EXPECT_READY(&body.future, NULL);
    EXPECT_EQ(body.output, 1000, "the number of entries in one poll");
    wk_drop(&body.future);
}

ASYNC(OnlyElse) {
    SELECT(self->select)
    ELSE {
        RETURN(1);
    }
    END_SELECT
}
END_ASYNC

TEST(a_select_of_else_alone_runs_it) {
    OnlyElse body = WK_NEW(OnlyElse);
    EXPECT_READY(&body.future, NULL);
    EXPECT_EQ(body.output, 1, "the output");
    wk_drop(&body.future);
}

// clang-format off
#define BRANCH(n) ON_LENT(*self->lent, IF(self->trip == (n))) { RETURN(n); }
#define FOUR(n) BRANCH(n) BRANCH((n) + 1) BRANCH((n) + 2) BRANCH((n) + 3)
#define SIXTEEN(n) FOUR(n) FOUR((n) + 4) FOUR((n) + 8) FOUR((n) + 12)
#define SIXTY_FOUR SIXTEEN(0) SIXTEEN(16) SIXTEEN(32) SIXTEEN(48)

ASYNC(Widest) { SELECT(self->select) SIXTY_FOUR ELSE { RETURN(64); } END_SELECT } END_ASYNC
// clang-format on

TEST(each_of_64_branches_can_win) {
    for (int enabled = 0; enabled <= 64; enabled++) {
        Noted lent = noted("L", 0, 0);
        Widest body = WK_NEW(Widest, .lent = &lent, .trip = enabled);
        EXPECT_READY(&body.future, NULL);
        EXPECT_EQ(body.output, enabled, "the winner");
        wk_drop(&body.future);
        wk_drop(&lent.future);
    }
}
