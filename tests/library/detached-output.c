// Whichever way the user named a destructor, a detached task's output reaches one, and only once.
#include <lab/lab.h>
#include <wakelings/async.h>
#include <wakelings/task.h>
#include <wakelings/yield.h>

typedef char *Text;

static void text_free(Text *text) {
    wk_free(*text);
}

WK_VALUE(Text, text_free);
WK_JOIN_HANDLE_OF(Text);

typedef struct {
    WkFuture future;
    Text output;
} Plain;

typedef Plain Careful;

ASYNC(Plain) {
    RETURN(wk_alloc(1));
}
END_ASYNC

static void careful_discard(Careful *self) {
    text_free(&self->output);
}

ASYNC(Careful, .discard = careful_discard) {
    RETURN(wk_alloc(1));
}
END_ASYNC

static void take_a_turn(WkExecutor *executor) {
    WkYield yield = wk_yield();
    wk_block_on(executor, &yield.future);
}

LAB_TEST(a_detached_output_is_destroyed_once_before_or_after_the_task_ends) {
    WkExecutor *executor = wk_executor_new();
    WkJoinHandle(Text) plain = wk_spawn_on(executor, Text, WK_NEW(Plain));
    WkJoinHandle(Text) careful = wk_spawn_on(executor, Text, WK_NEW(Careful));
    if (lab_choose(2)) take_a_turn(executor);
    wk_drop(&plain.future);
    wk_drop(&careful.future);
    take_a_turn(executor);
    EXPECT(lab_polls("Plain") == 1 && lab_polls("Careful") == 1, "a task did not run");
    wk_executor_destroy(executor);
    EXPECT_EQ_AS("leak", lab_live_allocations(), 0, "the number of blocks left");
}
