#include "parcel.h"

#include <pthread.h>
#include <wakelings/oneshot.h>

LAB_MISTAKE("use-after-free", NULL,
            "Once you have marked your end gone and unlocked, the other end may free the channel. "
            "Move what you need into locals first.",
            "08-channels.md#who-owns-the-message");

WK_ONESHOT_OF(Parcel);

TEST(a_value_sent_first_is_ready_at_once) {
    parcels_reset();
    WkOneshot(Parcel) ends = wk_oneshot(Parcel);
    EXPECT_STATUS(wk_oneshot_send(&ends.sender, parcel(42)).status, OK, "the send");
    EXPECT_READY(&ends.receiver.future, lab_waker("task"));
    wk_drop(&ends.receiver.future);
    EXPECT(ends.receiver.output.some, "the receiver got nothing");
    EXPECT_ALIVE(1, "after the receive");
    EXPECT_EQ(unwrap(ends.receiver.output.value), 42, "the value received");
}

TEST(a_send_wakes_the_latest_waker_once) {
    LabWaker *old = lab_waker("old"), *latest = lab_waker("latest");
    WkOneshot(int) ends = wk_oneshot(int);
    EXPECT_PENDING(&ends.receiver.future, old);
    EXPECT_PENDING(&ends.receiver.future, latest);
    wk_oneshot_send(&ends.sender, 7);
    EXPECT_EQ_AS("stale-waker", old->wakes, 0, "the number of wakes of the old waker");
    EXPECT_EQ_AS("no-wake", latest->wakes, 1, "the number of wakes of the latest waker");
    EXPECT_READY(&ends.receiver.future, latest);
    EXPECT_EQ(ends.receiver.output.value, 7, "the value received");
    wk_drop(&ends.receiver.future);
}

TEST(a_receive_that_does_not_wait_says_empty_then_ok_then_closed) {
    WkOneshot(int) ends = wk_oneshot(int);
    EXPECT_STATUS(wk_oneshot_try_recv(&ends.receiver).status, EMPTY, "a try before the send");
    wk_oneshot_send(&ends.sender, 7);
    EXPECT_EQ(wk_oneshot_try_recv(&ends.receiver).value, 7, "the value received");
    EXPECT_STATUS(wk_oneshot_try_recv(&ends.receiver).status, CLOSED, "a second try");
    wk_drop(&ends.receiver.future);
}

TEST(dropping_the_sender_wakes_the_receiver_with_none) {
    LabWaker *task = lab_waker("task");
    WkOneshot(int) ends = wk_oneshot(int);
    EXPECT_PENDING(&ends.receiver.future, task);
    wk_oneshot_sender_drop(&ends.sender);
    EXPECT_AS("silent-close", task->wakes == 1,
              "the sender has gone, and nobody woke the receiver");
    EXPECT_READY(&ends.receiver.future, task);
    EXPECT(!ends.receiver.output.some, "the receiver got a value that nobody sent");
    wk_drop(&ends.receiver.future);
}

TEST(a_send_after_the_receiver_has_gone_gives_the_value_back) {
    parcels_reset();
    LabWaker *task = lab_waker("task");
    WkOneshot(Parcel) ends = wk_oneshot(Parcel);
    EXPECT_PENDING(&ends.receiver.future, task);
    wk_drop(&ends.receiver.future);
    EXPECT_AS("waker-leak", task->clones == 0,
              "the receiver has gone, and its waker is still held");
    const WkOneshotResult(Parcel) sent = wk_oneshot_send(&ends.sender, parcel(5));
    EXPECT_STATUS(sent.status, CLOSED, "the send");
    EXPECT_ALIVE(1, "after the failed send");
    EXPECT_EQ(unwrap(sent.value), 5, "the value given back");
}

TEST(a_value_never_received_is_destroyed_with_the_receiver) {
    parcels_reset();
    WkOneshot(Parcel) ends = wk_oneshot(Parcel);
    wk_oneshot_send(&ends.sender, parcel(1));
    EXPECT_ALIVE(1, "after the send");
    wk_drop(&ends.receiver.future);
    EXPECT_ALIVE(0, "after the receiver's drop");
}

TEST(a_value_sent_before_the_close_can_still_be_received) {
    WkOneshot(int) ends = wk_oneshot(int);
    wk_oneshot_send(&ends.sender, 7);
    wk_oneshot_close(&ends.receiver);
    lab_run(&ends.receiver.future);
    EXPECT(ends.receiver.output.some, "the value was lost");
}

TEST(a_closed_channel_takes_no_value_and_does_not_wait) {
    WkOneshot(int) ends = wk_oneshot(int);
    wk_oneshot_close(&ends.receiver);
    EXPECT_STATUS(wk_oneshot_try_recv(&ends.receiver).status, CLOSED, "a try after the close");
    EXPECT_STATUS(wk_oneshot_send(&ends.sender, 7).status, CLOSED, "a send after the close");
    EXPECT_STATUS(wk_oneshot_try_recv(&ends.receiver).status, CLOSED, "a try after that send");
    wk_drop(&ends.receiver.future);
}

TEST(dropping_the_receiver_wakes_a_sender_that_waits_for_it) {
    LabWaker *task = lab_waker("sender");
    WkOneshot(int) ends = wk_oneshot(int);
    WkOneshotClosed closed = wk_oneshot_closed(&ends.sender);
    EXPECT_PENDING(&closed.future, task);
    wk_drop(&ends.receiver.future);
    EXPECT_AS("silent-close", task->wakes == 1,
              "the receiver has gone, and nobody woke the sender");
    EXPECT_READY(&closed.future, task);
    wk_drop(&closed.future);
    wk_oneshot_sender_drop(&ends.sender);
}

static void close_receiver(void *receiver) {
    wk_oneshot_close((WkOneshotReceiver(int) *)receiver);
}

TEST(a_waker_may_use_the_channel_when_it_is_dropped) {
    WkOneshot(int) ends = wk_oneshot(int);
    EXPECT_PENDING(&ends.receiver.future, meddling_waker(close_receiver, &ends.receiver));
    EXPECT_PENDING(&ends.receiver.future, lab_waker("latest"));
    wk_oneshot_sender_drop(&ends.sender);
    wk_drop(&ends.receiver.future);
}

static void drop_receiver(void *receiver) {
    wk_drop(&((WkOneshotReceiver(int) *)receiver)->future);
}

TEST(a_waker_may_drop_the_receiver_when_it_is_woken) {
    WkOneshot(int) ends = wk_oneshot(int);
    LabWaker *meddler = meddling_waker(drop_receiver, &ends.receiver);
    meddler->on_drop = NULL;
    EXPECT_PENDING(&ends.receiver.future, meddler);
    EXPECT_STATUS(wk_oneshot_send(&ends.sender, 7).status, OK, "the send");
}

static void *send_parcel(void *sender) {
    const WkOneshotResult(Parcel) sent =
        wk_oneshot_send((WkOneshotSender(Parcel) *)sender, parcel(9));
    if (sent.status != WK_CHANNEL_OK) unwrap(sent.value);
    return NULL;
}

TEST(a_send_from_another_thread_races_a_receiver_that_may_give_up) {
    parcels_reset();
    WkOneshot(Parcel) ends = wk_oneshot(Parcel);
    pthread_t thread;
    pthread_create(&thread, NULL, send_parcel, &ends.sender);
    if (lab_run_or_cancel(&ends.receiver.future)) {
        EXPECT(ends.receiver.output.some, "the value was lost");
        EXPECT_EQ(unwrap(ends.receiver.output.value), 9, "the value received");
    }
    pthread_join(thread, NULL);
    EXPECT_ALIVE(0, "at the end");
}

static void look_for_the_close(void *sender) {
    WkOneshotClosed closed = wk_oneshot_closed((WkOneshotSender(int) *)sender);
    lab_poll(&closed.future, lab_waker("sender"));
    wk_drop(&closed.future);
}

TEST(a_waker_may_use_the_channel_when_the_receiver_leaves) {
    WkOneshot(int) ends = wk_oneshot(int);
    EXPECT_PENDING(&ends.receiver.future, meddling_waker(look_for_the_close, &ends.sender));
    wk_drop(&ends.receiver.future);
    wk_oneshot_sender_drop(&ends.sender);
}
