// A queue that is never empty, in one select with a timer that is due.
#include <lab/lab.h>
#include <wakelings/executor.h>
#include <wakelings/mpsc.h>
#include <wakelings/select.h>
#include <wakelings/sleep.h>

enum { MESSAGES = 3 * WK_BUDGET };

typedef struct {
    WkFuture future;
    WkMpsc(int) queue;
    WkSelect select;
    WkRecv(int) recv;
    WkSleep timer;
    int output; // how many messages came before the timer's handler
} Loop;

typedef Loop Biased, Fair;

ASYNC(Biased) {
    for (;;) {
        SELECT_BIASED(self->select)
        ON(self->recv, wk_recv(&self->queue.receiver)) self->output++;
        ON(self->timer, wk_sleep(wk_millis(0))) break;
        END_SELECT
    }
}
END_ASYNC

ASYNC(Fair) {
    for (;;) {
        SELECT(self->select)
        ON(self->recv, wk_recv(&self->queue.receiver)) self->output++;
        ON(self->timer, wk_sleep(wk_millis(0))) break;
        END_SELECT
    }
}
END_ASYNC

static int messages_before_the_timer(Loop loop) {
    loop.queue = wk_mpsc_unbounded(int);
    for (int i = 0; i < MESSAGES; i++) {
        EXPECT_EQ(wk_try_send(&loop.queue.sender, i).status, WK_CHANNEL_OK, "a send's status");
    }
    wk_run(&loop.future);
    wk_sender_drop(&loop.queue.sender);
    wk_receiver_drop(&loop.queue.receiver);
    return loop.output;
}

TEST(a_busy_queue_above_a_timer_starves_it_in_a_biased_select_despite_the_budget) {
    EXPECT_EQ(messages_before_the_timer(WK_NEW(Biased)), MESSAGES, "the number of messages");
}

TEST(a_busy_queue_does_not_starve_a_timer_in_a_fair_select) {
    const int messages = messages_before_the_timer(WK_NEW(Fair));
    EXPECT(messages < 64, "the timer lost %d draws in a row", messages);
}
