// One descriptor, with waits on it in more than one executor.
#include "io_fixture.h"

#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/task.h>
#include <wakelings/yield.h>

typedef struct {
    WkFuture future;
    unsigned char byte;
    WkRead read;
    int output;
} ReadByte;

ASYNC(ReadByte) {
    AWAIT(self->read, wk_read(&near, &self->byte, 1));
    RETURN(self->byte);
}
END_ASYNC

// Leaves the executor with a task that waits for a byte.
static WkJoinHandle(int) start_reading(WkExecutor *executor) {
    const WkJoinHandle(int) handle = wk_spawn_on(executor, int, WK_NEW(ReadByte));
    WkYield yield = wk_yield();
    wk_block_on(executor, &yield.future);
    return handle;
}

TEST(a_wait_does_not_depend_on_another_executor_that_waited_later) {
    open_pair();
    WkExecutor *first = wk_executor_new(), *second = wk_executor_new();
    WkJoinHandle(int) earlier = start_reading(first);
    WkJoinHandle(int) later = start_reading(second);
    peer_sends("x");
    wk_block_on(first, &earlier.future);
    EXPECT_EQ(earlier.output.value, 'x', "the first executor's byte");
    wk_executor_destroy(first);
    peer_sends("y");
    wk_block_on(second, &later.future);
    EXPECT_EQ(later.output.value, 'y', "the second executor's byte");
    wk_executor_destroy(second);
    tear_down();
}
