// The exercise's tests, and then those of the parts that it leaves in place.
#include "../08-channels/watch.c" // NOLINT(bugprone-suspicious-include)

TEST(only_the_last_sender_to_leave_wakes_the_latest_waker) {
    LabWaker *old = lab_waker("old"), *latest = lab_waker("latest");
    WkWatch(Parcel) watch = open_watch();
    WkWatchSender(Parcel) second = wk_watch_sender_clone(&watch.sender);
    WkWatchChanged(Parcel) change = wk_watch_changed(&watch.receiver);
    EXPECT_PENDING(&change.future, old);
    EXPECT_PENDING(&change.future, latest);
    wk_watch_sender_drop(&watch.sender);
    EXPECT_EQ(latest->wakes, 0, "the number of wakes while a sender is left");
    wk_watch_sender_drop(&second);
    EXPECT(latest->wakes == 1 && old->wakes == 0, "the wrong waker was woken");
    lab_run(&change.future);
    EXPECT_STATUS(change.output.status, CLOSED, "the wait");
    drop_ends(&watch);
}

TEST(a_wait_cancelled_after_its_wake_leaves_the_change_unseen) {
    WkWatch(Parcel) watch = open_watch();
    WkWatchChanged(Parcel) change = wk_watch_changed(&watch.receiver);
    EXPECT_PENDING(&change.future, meddling_waker(ask_for_change, &watch.receiver));
    EXPECT_PENDING(&change.future, meddling_waker(ask_for_change, &watch.receiver));
    publish(&watch.sender, 1);
    wk_drop(&change.future);
    expect_change(&watch.receiver, 1, 0);
    drop_ends(&watch);
}

typedef struct {
    char text[150];
} Page;

WK_VALUE(Page);
WK_WATCH_OF(Page);

TEST(a_large_value_is_replaced_whole) {
    WkWatch(Page) watch = wk_watch(Page, (Page){"first"});
    Page page;
    for (size_t i = 0; i < sizeof page.text; i++) page.text[i] = (char)i;
    wk_watch_send(&watch.sender, page);
    const Page seen = wk_watch_get(&watch.receiver);
    EXPECT(memcmp(seen.text, page.text, sizeof page.text) == 0, "the value came out damaged");
    wk_watch_receiver_drop(&watch.receiver);
    wk_watch_sender_drop(&watch.sender);
}
