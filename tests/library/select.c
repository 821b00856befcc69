// One entry into a select: what is evaluated, polled, dropped and handled, and in what order.
#include "select-trio.h"

static void expect_first_poll(Plan *plan, WkPoll answer, const char *expected) {
    Biased trio = WK_NEW(Biased, .plan = plan);
    EXPECT_EQ(lab_poll(&trio.future, NULL), answer, "the answer");
    EXPECT_JOURNAL(expected);
    wk_drop(&trio.future);
    journal[0] = '\0';
}

TEST(preconditions_come_first_then_building_then_polling) {
    expect_first_poll((Plan[]){{.pendings = 1}, {.pendings = 1}, {.pendings = 1}}, WK_PENDING,
                      ENTRY "?A ?B ?C");
}

TEST(the_first_match_ends_the_pass_and_all_are_dropped_before_the_handler) {
    expect_first_poll((Plan[]){{.pendings = 1}, {0}, {0}}, WK_READY, ENTRY "?A ?B -A -B -C !B");
}

TEST(a_disabled_branch_is_built_and_dropped_but_never_polled) {
    expect_first_poll((Plan[]){{.off = true}, {0}, {0}}, WK_READY, ENTRY "?B -A -B -C !B");
}

TEST(a_value_that_misses_its_pattern_is_destroyed_before_the_next_poll) {
    expect_first_poll((Plan[]){{.misses = true}, {0}, {0}}, WK_READY, ENTRY "?A xA ?B -A -B -C !B");
}

TEST(else_does_not_run_while_a_branch_is_pending) {
    expect_first_poll((Plan[]){{.misses = true}, {.pendings = 1}, {.off = true}}, WK_PENDING,
                      ENTRY "?A xA ?B");
}

TEST(else_runs_at_once_when_every_precondition_is_false) {
    expect_first_poll((Plan[]){{.off = true}, {.off = true}, {.off = true}}, WK_READY,
                      ENTRY "-A -B -C !else");
}

TEST(else_runs_in_the_poll_in_which_the_last_branch_misses) {
    expect_first_poll((Plan[]){{.off = true}, {.misses = true}, {.misses = true}}, WK_READY,
                      ENTRY "?B xB ?C xC -A -B -C !else");
    Plan plan[] = {{.misses = true}, {.pendings = 1, .misses = true}, {.off = true}};
    Biased trio = WK_NEW(Biased, .plan = plan);
    EXPECT_PENDING(&trio.future, NULL);
    EXPECT_READY(&trio.future, NULL);
    EXPECT_JOURNAL(ENTRY "?A xA ?B ?B xB -A -B -C !else");
    wk_drop(&trio.future);
}

TEST(preconditions_are_evaluated_once_for_each_entry) {
    Plan plan[] = {{.off = true}, {.pendings = 1}, {.pendings = NEVER}};
    Biased trio = WK_NEW(Biased, .plan = plan);
    EXPECT_PENDING(&trio.future, NULL);
    plan[0].off = false;
    plan[1].off = true;
    EXPECT_READY(&trio.future, NULL);
    EXPECT_JOURNAL(ENTRY "?B ?C ?B -A -B -C !B");
    wk_drop(&trio.future);
}

TEST(a_pass_with_no_winner_polls_each_branch_once_and_does_not_wake_itself) {
    LabWaker *probe = lab_waker("the task");
    WkContext cx = {.waker = probe->waker};
    Plan plan[] = {{.pendings = NEVER}, {.pendings = NEVER}, {.pendings = NEVER}};
    Biased trio = WK_NEW(Biased, .plan = plan);
    for (int i = 0; i < 2; i++) EXPECT_EQ(wk_poll(&trio.future, &cx), WK_PENDING, "the answer");
    EXPECT_JOURNAL(ENTRY "?A ?B ?C ?A ?B ?C");
    EXPECT_EQ(probe->wakes, 0, "the number of wakes");
    wk_drop(&trio.future);
}

TEST(cancelling_drops_every_future_from_the_top_and_runs_no_handler) {
    Plan plan[] = {{.off = true}, {.misses = true}, {.pendings = 1}};
    Fair trio = WK_NEW(Fair, .plan = plan);
    EXPECT_PENDING(&trio.future, NULL);
    journal[0] = '\0';
    wk_drop(&trio.future);
    EXPECT_JOURNAL("-A -B -C");
}

TEST(with_the_budget_spent_nothing_is_polled_and_else_waits_too) {
    LabWaker *probe = lab_waker("the task");
    WkContext cx = {.waker = probe->waker, .budget = WK_BUDGET_SPENT};
    const bool off = lab_choose(2);
    Plan plan[] = {{.off = off}, {.off = off}, {.off = off}};
    Biased trio = WK_NEW(Biased, .plan = plan);
    EXPECT_EQ(wk_poll(&trio.future, &cx), WK_PENDING, "the answer");
    EXPECT_JOURNAL("ifA ifB ifC +A +B +C");
    EXPECT_EQ(probe->wakes, 1, "the number of wakes");
    EXPECT_READY(&trio.future, NULL);
    EXPECT_JOURNAL(off ? "-A -B -C !else" : "?A -A -B -C !A");
    wk_drop(&trio.future);
}

static int winner_of(Trio trio) {
    journal[0] = '\0';
    while (lab_poll(&trio.future, NULL) == WK_PENDING) continue;
    wk_drop(&trio.future);
    return trio.output;
}

TEST(a_biased_select_always_starts_at_the_top, .steps = 1000000) {
    Plan plan[3] = {{0}};
    for (int i = 0; i < 1000; i++) {
        EXPECT_EQ(winner_of(WK_NEW(Biased, .plan = plan)), 0, "the winner");
    }
}

TEST(each_poll_draws_a_new_start_and_goes_round_from_it, .steps = 1000000) {
    static const char *const rotations[] = {"?A ?B ?C", "?B ?C ?A", "?C ?A ?B"};
    Plan plan[] = {{.pendings = NEVER}, {.pendings = NEVER}, {.pendings = NEVER}};
    Fair trio = WK_NEW(Fair, .plan = plan);
    EXPECT_PENDING(&trio.future, NULL);
    int seen[3] = {0};
    for (int i = 0; i < 900; i++) {
        journal[0] = '\0';
        EXPECT_PENDING(&trio.future, NULL);
        const int start = journal[1] - 'A';
        EXPECT_JOURNAL(rotations[start]);
        seen[start]++;
    }
    for (int i = 0; i < 3; i++) {
        EXPECT(seen[i] > 240 && seen[i] < 360, "branch %d began %d of 900 rounds", i, seen[i]);
    }
    wk_drop(&trio.future);
}

TEST(the_draw_includes_branches_that_cannot_win, .steps = 1000000) {
    const bool off = lab_choose(2);
    Plan plan[] = {{.pendings = NEVER, .off = off}, {0}, {0}};
    int b_wins = 0;
    for (int i = 0; i < 900; i++) b_wins += winner_of(WK_NEW(Fair, .plan = plan)) == 1;
    EXPECT(b_wins > 540 && b_wins < 660, "B won %d of 900 entries, not two thirds", b_wins);
}

static uint64_t choices_from(uint64_t seed) {
    Plan plan[3] = {{0}};
    uint64_t choices = 0;
    wk_random_seed(seed);
    for (int i = 0; i < 30; i++) {
        choices = choices * 3 + (uint64_t)winner_of(WK_NEW(Fair, .plan = plan));
    }
    return choices;
}

TEST(one_seed_gives_the_same_choices) {
    const uint64_t first = choices_from(7);
    EXPECT(choices_from(7) == first, "one seed gave two sequences");
    EXPECT(choices_from(8) != first, "two seeds gave one sequence");
}

// The winner must be an enabled, matching branch that no other such branch could have beaten.
static void expect_sound(const Plan *plan, int winner) {
    for (int i = 0; i < 3; i++) {
        const bool can_win = !plan[i].off && !plan[i].misses;
        EXPECT(can_win || winner != i, "branch %d won, though it was disabled", i);
        EXPECT(!can_win || (winner != ELSE_RAN && plan[winner].pendings <= plan[i].pendings),
               "branch %d should have beaten %d", i, winner);
    }
    const char *drops = strstr(journal, "-A -B -C !");
    EXPECT(drops != NULL && drops == strchr(journal, '-'), "the drops are out of order in: %s",
           journal);
}

TEST(any_select_has_a_sound_winner_and_drops_from_the_top, .steps = 1000000) {
    wk_random_seed(2027);
    for (int round = 0; round < 500; round++) {
        Plan plan[3];
        for (int i = 0; i < 3; i++) {
            plan[i].pendings = (int)wk_random_below(3);
            plan[i].off = wk_random_below(3) == 0;
            plan[i].misses = wk_random_below(3) == 0;
        }
        expect_sound(plan, winner_of(WK_NEW(Fair, .plan = plan)));
    }
}
