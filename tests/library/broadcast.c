// The exercise's tests, and then those of the parts that it leaves in place.
#include "../08-channels/broadcast.c" // NOLINT(bugprone-suspicious-include)

#include <wakelings/random.h>

typedef Parcel Original;
WK_VALUE(Original, parcel_free);
WK_BROADCAST_OF(Original);

TEST(a_type_with_a_destructor_and_no_copy_is_a_fault) {
    EXPECT_FAULT("copy function");
    (void)wk_broadcast(Original, 1);
}

TEST(a_capacity_of_zero_is_a_fault) {
    EXPECT_FAULT("capacity");
    open_ring(0);
}

TEST(a_capacity_past_the_limit_is_a_fault) {
    EXPECT_FAULT("capacity");
    open_ring((size_t)WK_BROADCAST_MAX + 1);
}

TEST(a_cancelled_receive_takes_nothing_and_an_untaken_output_is_destroyed) {
    WkBroadcast(Parcel) ring = open_ring(2);
    WkBroadcastRecv(Parcel) recv = wk_broadcast_recv(&ring.receiver);
    EXPECT_PENDING(&recv.future, lab_waker("task"));
    publish(&ring.sender, 1, 1);
    wk_drop(&recv.future);
    EXPECT_ALIVE(1, "after the cancellation");
    recv = wk_broadcast_recv(&ring.receiver);
    lab_run(&recv.future);
    wk_discard(&recv.future);
    EXPECT_ALIVE(0, "after the discard");
    drop_ends(&ring);
}

enum { RING = 4, LISTENERS = 3 };

// `next` is the number that the receiver is owed, of the `sent` so far, counting from one.
static void expect_next(WkBroadcastReceiver(Parcel) *receiver, int *next, int sent) {
    const int oldest = sent - RING + 1;
    if (*next < oldest) {
        expect_lag(receiver, oldest - *next);
        *next = oldest;
    } else if (*next <= sent) {
        expect_values(receiver, *next, *next);
        ++*next;
    }
}

TEST(random_receivers_get_every_value_or_an_exact_count, .steps = 500000, .schedules = 1) {
    wk_random_seed(8);
    WkBroadcast(Parcel) ring = open_ring(RING);
    WkBroadcastReceiver(Parcel) receivers[LISTENERS];
    int next[LISTENERS], sent = 0;
    for (int i = 0; i < LISTENERS; i++)
        receivers[i] = wk_broadcast_subscribe(&ring.sender), next[i] = 1;
    wk_broadcast_receiver_drop(&ring.receiver);
    for (int step = 0; step < 3000; step++) {
        const uint32_t i = wk_random_below(LISTENERS), action = wk_random_below(12);
        if (action == 0) {
            wk_broadcast_receiver_drop(&receivers[i]);
            receivers[i] = wk_broadcast_subscribe(&ring.sender), next[i] = sent + 1;
        } else if (action < 4) {
            sent++;
            publish(&ring.sender, sent, sent);
        } else {
            expect_next(&receivers[i], &next[i], sent);
        }
        int owed = 0;
        for (int j = 0; j < LISTENERS; j++)
            owed = sent + 1 - next[j] > owed ? sent + 1 - next[j] : owed;
        EXPECT_ALIVE(owed < RING ? owed : RING, "after a step");
    }
    for (int i = 0; i < LISTENERS; i++) wk_broadcast_receiver_drop(&receivers[i]);
    drop_ends(&ring);
}
