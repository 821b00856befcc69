// The same two tasks with a oneshot between them, on the toy executor of chapter 4.
#include "04-executor/executor.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/oneshot.h>

typedef struct {
    WkFuture future;
    WkOneshotSender(int) hatch;
    WkUnit output;
} Cook;

typedef struct {
    WkFuture future;
    WkOneshotReceiver(int) plate;
    WkUnit output;
} Diner;

static void cook_leaves(Cook *self) {
    wk_oneshot_sender_drop(&self->hatch);
}

static void diner_leaves(Diner *self) {
    wk_drop(&self->plate.future);
}

ASYNC(Cook, .cleanup = cook_leaves) {
    wk_oneshot_send(&self->hatch, 42);
}
END_ASYNC

ASYNC(Diner, .cleanup = diner_leaves) {
    AWAIT_LENT(self->plate);
    if (self->plate.output.some) printf("diner: number %d, thank you\n", self->plate.output.value);
}
END_ASYNC

int main(void) {
    ToyExecutor executor;
    toy_executor_init(&executor);
    const WkOneshot(int) order = wk_oneshot(int);
    toy_spawn_detached(&executor, WK_NEW(Diner, .plate = order.receiver));
    toy_spawn_detached(&executor, WK_NEW(Cook, .hatch = order.sender));
    toy_executor_run(&executor);
    toy_executor_destroy(&executor);
}
