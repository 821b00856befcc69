// Every operation that can be ready again and again obeys the budget.
#include <lab/lab.h>
#include <wakelings/broadcast.h>
#include <wakelings/mpsc.h>
#include <wakelings/notify.h>
#include <wakelings/oneshot.h>
#include <wakelings/watch.h>

// The future could finish now. With the budget spent it must not, and with one left it must.
static void expect_budgeted(WkFuture *future) {
    LabWaker *task = lab_waker("task");
    WkContext cx = {.waker = task->waker, .budget = WK_BUDGET_SPENT};
    EXPECT(wk_poll(future, &cx) == WK_PENDING, "%s ignored the budget", future->vtable->name);
    EXPECT_EQ(task->wakes, 1, "the number of wakes");
    cx.budget++;
    EXPECT(wk_poll(future, &cx) == WK_READY, "%s lost its turn", future->vtable->name);
    EXPECT_EQ(cx.budget, WK_BUDGET_SPENT, "the budget after %s", future->vtable->name);
    wk_drop(future);
}

// Returns the message, or -1 for Pending.
static int receive_once(WkReceiver(int) *receiver, WkContext *cx) {
    WkRecv(int) recv = wk_recv(receiver);
    const WkPoll answer = wk_poll(&recv.future, cx);
    wk_drop(&recv.future);
    return answer == WK_READY ? recv.output.value : -1;
}

TEST(receive_129_is_pending_and_takes_nothing_and_an_empty_queue_costs_nothing) {
    WkContext cx = {.waker = lab_waker("task")->waker};
    wk_budget_grant(&cx);
    WkMpsc(int) queue = wk_mpsc_unbounded(int);
    for (int i = 0; i < 200; i++) EXPECT_EQ(receive_once(&queue.receiver, &cx), -1, "a receive");
    for (int i = 0; i < 1000; i++) wk_try_send(&queue.sender, i);
    for (int i = 0; i < 128; i++) EXPECT_EQ(receive_once(&queue.receiver, &cx), i, "a receive");
    EXPECT_EQ(receive_once(&queue.receiver, &cx), -1, "receive 129");
    wk_budget_grant(&cx);
    EXPECT_EQ(receive_once(&queue.receiver, &cx), 128, "the first receive of the next poll");
    wk_sender_drop(&queue.sender);
    wk_receiver_drop(&queue.receiver);
}

TEST(sends_reservations_and_the_end_of_a_queue_are_budgeted) {
    WkMpsc(int) queue = wk_mpsc(int, 2);
    WkSend(int) send = wk_send(&queue.sender, 1);
    WkReserve(int) reserve = wk_reserve(&queue.sender);
    expect_budgeted(&send.future);
    expect_budgeted(&reserve.future);
    wk_slot_drop(&reserve.output);
    wk_sender_drop(&queue.sender);
    for (int i = 0; i < 2; i++) {
        WkRecv(int) recv = wk_recv(&queue.receiver);
        expect_budgeted(&recv.future);
        EXPECT_EQ(recv.output.some, i == 0, "whether there was a message");
    }
    wk_receiver_drop(&queue.receiver);
}

TEST(a_oneshot_is_budgeted) {
    WkOneshot(int) ends = wk_oneshot(int);
    wk_oneshot_close(&ends.receiver);
    WkOneshotClosed closed = wk_oneshot_closed(&ends.sender);
    expect_budgeted(&closed.future);
    expect_budgeted(&ends.receiver.future);
    wk_oneshot_sender_drop(&ends.sender);
}

TEST(watch_and_broadcast_are_budgeted) {
    WkWatch(int) watch = wk_watch(int, 0);
    WkBroadcast(int) ring = wk_broadcast(int, 1);
    wk_watch_send(&watch.sender, 1);
    wk_broadcast_send(&ring.sender, 1);
    WkWatchChanged(int) change = wk_watch_changed(&watch.receiver);
    WkBroadcastRecv(int) recv = wk_broadcast_recv(&ring.receiver);
    expect_budgeted(&change.future);
    expect_budgeted(&recv.future);
    wk_watch_sender_drop(&watch.sender), wk_watch_receiver_drop(&watch.receiver);
    wk_broadcast_sender_drop(&ring.sender), wk_broadcast_receiver_drop(&ring.receiver);
}

TEST(locks_and_notifications_are_budgeted) {
    WkSemaphore seats = WK_SEMAPHORE_INIT(1);
    WkNotify bell = WK_NOTIFY_INIT;
    wk_notify_one(&bell);
    WkAcquire acquire = wk_acquire(&seats, 1);
    WkNotified notified = wk_notified(&bell);
    expect_budgeted(&acquire.future);
    expect_budgeted(&notified.future);
}
