// The exercise's tests, and then those of the parts that it leaves in place.
#include "../08-channels/oneshot.c" // NOLINT(bugprone-suspicious-include)

TEST(closing_wakes_both_the_sender_and_a_pending_receive) {
    LabWaker *sender = lab_waker("sender"), *receiver = lab_waker("receiver");
    WkOneshot(int) ends = wk_oneshot(int);
    WkOneshotClosed closed = wk_oneshot_closed(&ends.sender);
    EXPECT_PENDING(&closed.future, sender);
    EXPECT_PENDING(&ends.receiver.future, receiver);
    wk_oneshot_close(&ends.receiver);
    EXPECT_EQ(sender->wakes + receiver->wakes, 2, "the number of wakes");
    lab_run(&closed.future);
    lab_run(&ends.receiver.future);
    wk_oneshot_sender_drop(&ends.sender);
}

TEST(a_cancelled_wait_for_the_close_releases_its_waker) {
    LabWaker *task = lab_waker("sender");
    WkOneshot(int) ends = wk_oneshot(int);
    WkOneshotClosed closed = wk_oneshot_closed(&ends.sender);
    EXPECT_PENDING(&closed.future, task);
    wk_drop(&closed.future);
    EXPECT_EQ(task->clones, 0, "the number of clones");
    wk_oneshot_sender_drop(&ends.sender);
    wk_drop(&ends.receiver.future);
}

TEST(an_output_that_nobody_takes_is_destroyed) {
    parcels_reset();
    WkOneshot(Parcel) ends = wk_oneshot(Parcel);
    wk_oneshot_send(&ends.sender, parcel(1));
    lab_run(&ends.receiver.future);
    wk_discard(&ends.receiver.future);
    EXPECT_ALIVE(0, "after the discard");
}

TEST(a_second_send_is_a_fault) {
    WkOneshot(int) ends = wk_oneshot(int);
    wk_oneshot_send(&ends.sender, 1);
    EXPECT_FAULT("used up");
    wk_oneshot_send(&ends.sender, 2);
}

TEST(a_finished_receiver_faults_even_without_the_checks) {
    WkOneshot(int) ends = wk_oneshot(int);
    wk_oneshot_send(&ends.sender, 1);
    EXPECT_READY(&ends.receiver.future, NULL);
    EXPECT_FAULT("used up");
    ends.receiver.future.vtable->poll(&ends.receiver.future,
                                      &(WkContext){.waker = wk_noop_waker()});
}
