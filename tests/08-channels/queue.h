// What the tests of both halves of the mpsc queue share.
#ifndef TESTS_QUEUE_H
#define TESTS_QUEUE_H

#include "parcel.h"

#include <pthread.h>
#include <wakelings/mpsc.h>

WK_MPSC_OF(Parcel);

static inline WkMpsc(Parcel) bounded(size_t capacity) {
    parcels_reset();
    return wk_mpsc(Parcel, capacity);
}

static inline WkMpsc(Parcel) unbounded(void) {
    parcels_reset();
    return wk_mpsc_unbounded(Parcel);
}

// Sends the parcels `first` to `last`, for which there must be room.
static inline void post(WkSender(Parcel) *sender, int first, int last) {
    for (int number = first; number <= last; number++) {
        EXPECT_STATUS(wk_try_send(sender, parcel(number)).status, OK,
                      "a send for which there is room");
    }
}

// Tries to send a parcel, and frees it if it comes back.
static inline WkChannelStatus try_post(WkSender(Parcel) *sender, int number) {
    const WkMpscResult(Parcel) sent = wk_try_send(sender, parcel(number));
    if (sent.status != WK_CHANNEL_OK)
        EXPECT_EQ(unwrap(sent.value), number, "the message given back");
    return sent.status;
}

// The parcels `first` to `last` must be waiting in the queue.
static inline void collect(WkReceiver(Parcel) *receiver, int first, int last) {
    for (int number = first; number <= last; number++) {
        const WkMpscResult(Parcel) got = wk_try_recv(receiver);
        EXPECT_STATUS(got.status, OK, "a receive while a message is queued");
        EXPECT_EQ(unwrap(got.value), number, "the next message");
    }
}

// Waits for the next parcel, and returns its number, or 0 if the queue has ended.
static inline int await_parcel(WkReceiver(Parcel) *receiver) {
    WkRecv(Parcel) recv = wk_recv(receiver);
    lab_run(&recv.future);
    return recv.output.some ? unwrap(recv.output.value) : 0;
}

// A waiting receive must have been woken, and must now find that the queue has ended.
static inline void expect_ended(WkRecv(Parcel) *recv, LabWaker *task) {
    EXPECT_AS("silent-close", task->wakes > 0, "no message can come, and nobody woke the receiver");
    EXPECT_READY(&recv->future, task);
    EXPECT(!recv->output.some, "the receiver got a message that nobody sent");
    wk_drop(&recv->future);
}

static inline void drop_ends(WkMpsc(Parcel) *queue) {
    wk_sender_drop(&queue->sender);
    wk_receiver_drop(&queue->receiver);
    EXPECT_ALIVE(0, "after both ends have gone");
}

#endif
