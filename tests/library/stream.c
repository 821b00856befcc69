// Streams: next, iter, unfold and merge.
#include "journal.h"

#include <wakelings/async.h>
#include <wakelings/budget.h>
#include <wakelings/iter.h>
#include <wakelings/merge.h>
#include <wakelings/random.h>
#include <wakelings/unfold.h>

enum { PENDING = -1, END = -2 };

// Polls a new wait for the next item once, and drops it.
static int try_wait(WkNext(int) next) {
    const WkPoll answer = lab_poll(&next.future, NULL);
    wk_drop(&next.future);
    if (answer == WK_PENDING) return PENDING;
    return next.output.some ? next.output.value : END;
}

#define try_next(source) try_wait(wk_next(source))

#define EXPECT_ITEMS(source, ...)                                           \
    do {                                                                    \
        const int expected[] = {__VA_ARGS__};                               \
        for (size_t i = 0; i < sizeof expected / sizeof expected[0]; i++) { \
            EXPECT_EQ(try_next(source), expected[i], "answer %zu", i);      \
        }                                                                   \
    } while (0)

static const int small[] = {1, 2, 3};
static const int large[] = {10, 20, 30, 40, 50};

TEST(an_array_stream_gives_its_items_and_then_stays_ended) {
    WkIter(int) numbers = wk_iter(int, small, 3);
    EXPECT_ITEMS(&numbers, 1, 2, 3, END, END);
    wk_stream_drop(&numbers);
}

TEST(an_array_stream_obeys_the_budget) {
    WkIter(int) numbers = wk_iter(int, small, 3);
    WkContext cx = {.waker = wk_noop_waker(), .budget = WK_BUDGET_SPENT + 1};
    for (int i = 0; i < 2; i++) {
        WkNext(int) next = wk_next(&numbers);
        EXPECT_EQ(wk_poll(&next.future, &cx), i == 0 ? WK_READY : WK_PENDING, "answer %d", i);
        wk_drop(&next.future);
    }
    EXPECT_ITEMS(&numbers, 2);
}

typedef const char *Name;

static void name_destroy(Name *name) {
    journal_add("x", *name);
}

WK_VALUE(Name, name_destroy);
WK_STREAM_OF(Name);
WK_ITER_OF(Name);

TEST(items_that_nobody_takes_go_to_their_destructor) {
    Name names[] = {"A", "B", "C", "D"};
    WkIter(Name) stream = wk_iter(Name, names, 4);
    WkNext(Name) kept = wk_next(&stream);
    lab_run(&kept.future);
    EXPECT_STR(kept.output.value, "A", "the first item");
    WkNext(Name) unwanted = wk_next(&stream);
    lab_run(&unwanted.future);
    wk_discard(&unwanted.future);
    wk_stream_drop(&stream);
    EXPECT_JOURNAL("xB xC xD");
}

typedef struct {
    WkFuture future;
    int *left;
    Noted work;
    WkOption(int) output;
} Step;

ASYNC(Step) {
    if (*self->left == 0) RETURN(WK_NONE(int));
    AWAIT(self->work, noted("W", 1, 0));
    RETURN(WK_SOME(int, (*self->left)--));
}
END_ASYNC

static Step step(int *left) {
    journal_add("step", "");
    return WK_NEW(Step, .left = left);
}

static void steps_cleanup(const int *left) {
    journal_add("cleanup", *left > 0 ? "-early" : "");
}

WK_UNFOLD(Steps, int, int, step, steps_cleanup);

TEST(a_cancelled_wait_loses_nothing_and_the_step_is_started_once) {
    Steps steps = wk_unfold(Steps, 2);
    EXPECT_JOURNAL("");
    EXPECT_ITEMS(&steps, PENDING, 2);
    EXPECT_JOURNAL("step +W ?W ?W -W");
    EXPECT_ITEMS(&steps, PENDING, 1, END, END);
    wk_stream_drop(&steps);
    EXPECT_JOURNAL("step +W ?W ?W -W step cleanup");
}

TEST(dropping_an_unfolded_stream_drops_its_step_and_then_its_state) {
    Steps steps = wk_unfold(Steps, 2);
    EXPECT_ITEMS(&steps, PENDING);
    wk_stream_drop(&steps);
    EXPECT_JOURNAL("step +W ?W -W cleanup-early");
}

// A stream that plays a list of answers, and must not be polled after its END.
typedef struct {
    WkStream(int) stream;
    const char *name;
    const int *answers;
} Played;

static WkPoll played_poll_next(Played *self, WkContext *cx, WkOption(int) *item) {
    (void)cx;
    EXPECT(self->answers != NULL, "%s was polled after its end", self->name);
    journal_add("?", self->name);
    const int answer = *self->answers++;
    if (answer == END) self->answers = NULL;
    if (answer >= 0) *item = WK_SOME(int, answer);
    return answer == PENDING ? WK_PENDING : WK_READY;
}

static void played_drop(Played *self) {
    journal_add("-", self->name);
}

WK_STREAM(Played, int, .poll_next = played_poll_next, .drop = played_drop);
WK_MERGE(Pair, WkIter(int), WkIter(int));
WK_MERGE(Triple, Pair, WkIter(int));
WK_MERGE(Duet, Played, Played);

static Duet duet(const int *left, const int *right) {
    return wk_merge(Duet, WK_NEW_STREAM(Played, .name = "L", .answers = left),
                    WK_NEW_STREAM(Played, .name = "R", .answers = right));
}

TEST(a_merge_alternates_and_ends_when_both_sides_have) {
    Pair pair = wk_merge(Pair, wk_iter(int, small, 3), wk_iter(int, large, 5));
    EXPECT_ITEMS(&pair, 1, 10, 2, 20, 3, 30, 40, 50, END, END);
}

TEST(a_stream_merged_onto_a_pair_gets_half_the_turns) {
    const int third[] = {7, 8, 9};
    Triple triple = wk_merge(Triple, wk_merge(Pair, wk_iter(int, small, 3), wk_iter(int, large, 5)),
                             wk_iter(int, third, 3));
    EXPECT_ITEMS(&triple, 1, 7, 10, 8, 2, 9, 20);
}

TEST(a_merge_swaps_sides_on_pending_polls_too_and_drops_both) {
    Duet both = duet((int[]){PENDING, PENDING, END}, (int[]){PENDING, PENDING, PENDING, END});
    EXPECT_ITEMS(&both, PENDING, PENDING, PENDING, END);
    wk_stream_drop(&both);
    EXPECT_JOURNAL("?L ?R ?R ?L ?L ?R ?R -L -R");
}

// Fills `answers` with the numbers `first`, `first` + 2, ... among Pendings. Returns the next one.
static int random_answers(int *answers, int first) {
    for (uint32_t left = wk_random_below(12); left > 0; left--) {
        const bool pending = wk_random_below(2);
        *answers++ = pending ? PENDING : first;
        if (!pending) first += 2;
    }
    *answers = END;
    return first;
}

TEST(any_merge_gives_every_item_once_and_each_side_in_order, .steps = 1000000) {
    wk_random_seed(11);
    for (int round = 0; round < 200; round++) {
        int left[12], right[12];
        const int ends[] = {random_answers(left, 0), random_answers(right, 1)};
        int expected[] = {0, 1};
        Duet both = duet(left, right);
        for (int item = PENDING; item != END; item = try_next(&both)) {
            if (item == PENDING) continue;
            EXPECT_EQ(item, expected[item % 2], "an item");
            expected[item % 2] += 2;
        }
        EXPECT(expected[0] == ends[0] && expected[1] == ends[1], "the merge ended too soon");
    }
}
