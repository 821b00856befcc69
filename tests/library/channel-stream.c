#include "../08-channels/queue.h"

#include <wakelings/channel_stream.h>
#include <wakelings/merge.h>

WK_STREAM_OF(Parcel);
WK_CHANNEL_STREAM_OF(Parcel);
WK_MERGE(Both, WkChannelStream(int), WkChannelStream(int));

enum { PENDING = -1, ENDED = -2 };

// Polls a wait for an item once, and drops it.
static int poll_once(WkNext(int) next, LabWaker *task) {
    const WkPoll answer = lab_poll(&next.future, task);
    wk_drop(&next.future);
    if (answer == WK_PENDING) return PENDING;
    return next.output.some ? next.output.value : ENDED;
}

TEST(a_queue_streams_its_messages_and_a_drop_destroys_the_rest) {
    WkMpsc(Parcel) queue = unbounded();
    post(&queue.sender, 1, 3);
    WkChannelStream(Parcel) stream = wk_mpsc_stream(Parcel, &queue.receiver);
    WkNext(Parcel) next = wk_next(&stream);
    lab_run(&next.future);
    EXPECT_EQ(unwrap(next.output.value), 1, "the first item");
    wk_stream_drop(&stream);
    EXPECT_ALIVE(0, "after the stream's drop");
    drop_ends(&queue);
}

TEST(a_broadcast_stream_passes_over_a_lag_and_counts_it) {
    LabWaker *task = lab_waker("task");
    WkBroadcast(int) ring = wk_broadcast(int, 2);
    WkChannelStream(int) stream = wk_broadcast_stream(int, &ring.receiver);
    EXPECT_EQ(poll_once(wk_next(&stream), task), PENDING, "the first answer");
    for (int i = 1; i <= 5; i++) wk_broadcast_send(&ring.sender, i);
    wk_broadcast_sender_drop(&ring.sender);
    EXPECT_EQ(task->wakes, 1, "the number of wakes");
    const int expected[] = {4, 5, ENDED, ENDED};
    for (int i = 0; i < 4; i++)
        EXPECT_EQ(poll_once(wk_next(&stream), task), expected[i], "an item");
    EXPECT_EQ(wk_channel_stream_missed(&stream), 3, "the number missed");
    wk_stream_drop(&stream);
}

TEST(a_queue_and_a_watch_merge_and_a_drop_releases_their_wakers) {
    LabWaker *task = lab_waker("task");
    WkMpsc(int) queue = wk_mpsc(int, 4);
    WkWatch(int) watch = wk_watch(int, 0);
    Both both =
        wk_merge(Both, wk_mpsc_stream(int, &queue.receiver), wk_watch_stream(int, &watch.receiver));
    wk_try_send(&queue.sender, 1);
    wk_watch_send(&watch.sender, 10);
    wk_watch_send(&watch.sender, 20);
    const int expected[] = {1, 20, PENDING};
    for (int i = 0; i < 3; i++) EXPECT_EQ(poll_once(wk_next(&both), task), expected[i], "an item");
    wk_stream_drop(&both);
    EXPECT_EQ(task->clones, 0, "the number of clones");
    wk_sender_drop(&queue.sender);
    wk_watch_sender_drop(&watch.sender);
}
