// Channels and locks as the branches of a select.
#include "../08-channels/queue.h"

#include <wakelings/executor.h>
#include <wakelings/mutex.h>
#include <wakelings/oneshot.h>
#include <wakelings/select.h>
#include <wakelings/sleep.h>

// One struct serves every scenario.
typedef struct {
    WkFuture future;
    WkMpsc(Parcel) queue;
    WkMutex *mutex;
    WkOneshotReceiver(int) reply;
    WkSelect select;
    WkRecv(Parcel) recv;
    WkSleep sleep, lent;
    WkAcquire request, second;
    LabFuture other;
    int output;
} Picky, Busy, SelfBlocked, Relock, Spinner, Patient;

ASYNC(Picky) {
    SELECT(self->select)
    ON(self->recv, wk_recv(&self->queue.receiver), MATCH(self->recv.output.value.number == 2)) {
        RETURN(unwrap(self->recv.output.value));
    }
    ON(self->sleep, wk_sleep(wk_millis(5))) {
        RETURN(-1);
    }
    END_SELECT
}
END_ASYNC

TEST(a_message_that_misses_its_pattern_is_destroyed_and_the_next_stays_queued) {
    Picky picky = WK_NEW(Picky, .queue = unbounded());
    post(&picky.queue.sender, 1, 2);
    wk_run(&picky.future);
    EXPECT_EQ(picky.output, -1, "the winner");
    EXPECT_ALIVE(1, "after the select");
    collect(&picky.queue.receiver, 2, 2);
    drop_ends(&picky.queue);
}

ASYNC(Busy) {
    self->lent = wk_sleep(wk_millis(10));
    for (;;) {
        SELECT(self->select)
        ON(self->recv, wk_recv(&self->queue.receiver)) {
            unwrap(self->recv.output.value);
            AWAIT(self->sleep, wk_sleep(wk_millis(100)));
        }
        ON_LENT(self->lent) {
            wk_drop(&self->lent.future);
            RETURN((int)lab_now_ms());
        }
        END_SELECT
    }
}
END_ASYNC

LAB_TEST(a_lent_branch_makes_no_progress_while_a_handler_waits) {
    Busy busy = WK_NEW(Busy, .queue = unbounded());
    post(&busy.queue.sender, 1, 1);
    wk_run(&busy.future);
    EXPECT_EQ(busy.output, 100, "the time at which the 10 ms branch won");
    drop_ends(&busy.queue);
}

static void drop_request(SelfBlocked *self) {
    wk_drop(&self->request.future);
}

ASYNC(SelfBlocked, .cleanup = drop_request) {
    self->request = wk_mutex_lock(self->mutex);
    SELECT_BIASED(self->select)
    ON_LENT(self->request) {
    }
    ON(self->other, lab_future(lab_script("Other"))) {
        AWAIT(self->second, wk_mutex_lock(self->mutex));
    }
    END_SELECT
}
END_ASYNC

ASYNC(Relock) {
    SELECT_BIASED(self->select)
    ON(self->request, wk_mutex_lock(self->mutex)) {
    }
    ON(self->other, lab_future(lab_script("Other"))) {
        AWAIT(self->second, wk_mutex_lock(self->mutex));
    }
    END_SELECT
}
END_ASYNC

// Polls the future while the mutex is held, and again after its release.
static WkPoll poll_across_a_release(WkFuture *future, WkMutex *mutex) {
    WkPermit held = wk_mutex_try_lock(mutex);
    EXPECT_PENDING(future, lab_waker("task"));
    wk_permit_release(&held);
    const WkPoll answer = lab_poll(future, lab_waker("task"));
    EXPECT(!wk_permit_is_held(wk_mutex_try_lock(mutex)), "the mutex went to nobody");
    wk_drop(future);
    return answer;
}

TEST(a_handler_waits_for_ever_behind_its_own_lent_request) {
    WkMutex mutex = WK_MUTEX_INIT;
    SelfBlocked blocked = WK_NEW(SelfBlocked, .mutex = &mutex);
    EXPECT_EQ(poll_across_a_release(&blocked.future, &mutex), WK_PENDING, "the answer");
    EXPECT(wk_permit_is_held(wk_mutex_try_lock(&mutex)), "cancelling did not free the mutex");
}

TEST(a_handler_can_take_a_lock_for_which_an_owned_loser_was_queued) {
    WkMutex mutex = WK_MUTEX_INIT;
    Relock relock = WK_NEW(Relock, .mutex = &mutex);
    EXPECT_EQ(poll_across_a_release(&relock.future, &mutex), WK_READY, "the answer");
}

// Takes any result for the first 50 trips, and only messages after that.
ASYNC(Spinner) {
    for (;; self->output++) {
        SELECT(self->select)
        ON(self->recv, wk_recv(&self->queue.receiver),
           MATCH(self->output < 50 || self->recv.output.some)) {
        }
        ELSE {
            break;
        }
        END_SELECT
    }
}
END_ASYNC

TEST(a_closed_queue_is_always_ready_until_a_pattern_disables_it) {
    Spinner spinner = WK_NEW(Spinner, .queue = unbounded());
    wk_sender_drop(&spinner.queue.sender);
    EXPECT_EQ(lab_run(&spinner.future), 1, "the number of polls");
    EXPECT_EQ(spinner.output, 50, "the number of trips");
    drop_ends(&spinner.queue);
}

ASYNC(Patient) {
    for (;;) {
        SELECT(self->select)
        ON_LENT(self->reply) {
            wk_drop(&self->reply.future);
            RETURN(self->reply.output.value);
        }
        ON(self->recv, wk_recv(&self->queue.receiver)) {
            unwrap(self->recv.output.value);
        }
        END_SELECT
    }
}
END_ASYNC

TEST(a_lent_oneshot_survives_the_selects_that_it_loses) {
    LabWaker *task = lab_waker("task");
    WkOneshot(int) reply = wk_oneshot(int);
    Patient patient = WK_NEW(Patient, .queue = unbounded(), .reply = reply.receiver);
    post(&patient.queue.sender, 1, 3);
    EXPECT_PENDING(&patient.future, task);
    EXPECT_STATUS(wk_oneshot_send(&reply.sender, 42).status, OK, "the reply");
    lab_run(&patient.future);
    EXPECT_EQ(patient.output, 42, "the reply");
    drop_ends(&patient.queue);
}
