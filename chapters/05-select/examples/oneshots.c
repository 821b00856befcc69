// Two values from two tasks, gathered by one select loop.
#include "03-waker/sleep.h"
#include "04-executor/executor.h"

#include <stdio.h>
#include <wakelings/oneshot.h>
#include <wakelings/select.h>

typedef struct {
    WkFuture future;
    WkOneshotSender(int) sender;
    int value;
    ToySleep delay;
} Send;

static void send_cleanup(Send *self) {
    wk_oneshot_sender_drop(&self->sender);
}

ASYNC(Send, .cleanup = send_cleanup) {
    AWAIT(self->delay, toy_sleep(self->value * 10L));
    wk_oneshot_send(&self->sender, self->value);
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkOneshotReceiver(int) width, height;
    bool have_width, have_height;
    WkSelect select;
} Measure;

static void measure_cleanup(Measure *self) {
    wk_drop(&self->width.future);
    wk_drop(&self->height.future);
}

ASYNC(Measure, .cleanup = measure_cleanup) {
    while (!self->have_width || !self->have_height) {
        SELECT(self->select)
        ON_LENT(self->width, IF(!self->have_width)) {
            self->have_width = true;
        }
        ON_LENT(self->height, IF(!self->have_height)) {
            self->have_height = true;
        }
        END_SELECT
    }
    printf("%d by %d\n", self->width.output.value, self->height.output.value);
}
END_ASYNC

int main(void) {
    const WkOneshot(int) width = wk_oneshot(int);
    const WkOneshot(int) height = wk_oneshot(int);
    ToyExecutor executor;
    toy_executor_init(&executor);
    toy_spawn_detached(&executor, WK_NEW(Send, .sender = width.sender, .value = 16));
    toy_spawn_detached(&executor, WK_NEW(Send, .sender = height.sender, .value = 9));
    toy_spawn_detached(&executor,
                       WK_NEW(Measure, .width = width.receiver, .height = height.receiver));
    toy_executor_run(&executor);
    toy_executor_destroy(&executor);
    return 0;
}
