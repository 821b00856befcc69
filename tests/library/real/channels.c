// Channels and locks on real threads, at sizes that the lab would not finish.
#include <lab/lab.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/memory.h>
#include <wakelings/mpsc.h>
#include <wakelings/mutex.h>

enum { THREADS = 3, EACH = 10000, CROWD = 200000 };

typedef struct {
    WkFuture future;
    WkSender(int) sender;
    WkMutex *mutex;
    int *count;
    int id, turn;
    WkSend(int) send;
    WkAcquire lock;
    WkUnit output;
} Producer;

ASYNC(Producer) {
    for (; self->turn < EACH; self->turn++) {
        AWAIT(self->lock, wk_mutex_lock(self->mutex));
        ++*self->count;
        wk_permit_release(&self->lock.output);
        AWAIT(self->send, wk_send(&self->sender, self->turn * THREADS + self->id));
    }
}
END_ASYNC

// The first thread is a plain one, and the others run executors.
static void *produce(void *argument) {
    Producer *producer = argument;
    if (producer->id == 0) {
        for (int turn = 0; turn < EACH; turn++) wk_blocking_send(&producer->sender, turn * THREADS);
    } else {
        wk_run(&producer->future);
    }
    wk_sender_drop(&producer->sender);
    return NULL;
}

typedef struct {
    WkFuture future;
    WkReceiver(int) receiver;
    WkRecv(int) recv;
    int received[THREADS];
    WkUnit output;
} Consumer;

ASYNC(Consumer) {
    for (;;) {
        AWAIT(self->recv, wk_recv(&self->receiver));
        if (!self->recv.output.some) break;
        {
            const int message = self->recv.output.value;
            EXPECT_EQ(message / THREADS, self->received[message % THREADS]++,
                      "a sender's next turn");
        }
    }
    wk_receiver_drop(&self->receiver);
}
END_ASYNC

static void run_traffic(size_t capacity) {
    WkMutex mutex = WK_MUTEX_INIT;
    int count = 0;
    WkMpsc(int) queue = wk_mpsc(int, capacity);
    Producer producers[THREADS];
    pthread_t threads[THREADS];
    for (int id = 0; id < THREADS; id++) {
        producers[id] = WK_NEW(Producer, .sender = wk_sender_clone(&queue.sender), .mutex = &mutex,
                               .count = &count, .id = id);
        pthread_create(&threads[id], NULL, produce, &producers[id]);
    }
    wk_sender_drop(&queue.sender);
    Consumer consumer = WK_NEW(Consumer, .receiver = queue.receiver);
    wk_run(&consumer.future);
    for (int id = 0; id < THREADS; id++) {
        pthread_join(threads[id], NULL);
        EXPECT_EQ(consumer.received[id], EACH, "the number of messages from thread %d", id);
    }
    EXPECT_EQ(count, (THREADS - 1) * EACH, "the count under the mutex");
}

TEST(each_senders_messages_arrive_once_and_in_order_through_a_narrow_queue) {
    run_traffic(16);
}

TEST(each_senders_messages_arrive_once_and_in_order_through_a_wide_queue) {
    run_traffic(1024);
}

// A cancellation that searched the queue would take minutes.
TEST(a_crowd_of_waiters_is_cancelled_from_the_middle_and_served_at_once) {
    WkSemaphore seats = WK_SEMAPHORE_INIT(0);
    WkContext cx = {.waker = wk_noop_waker()};
    WkAcquire *line = wk_alloc(CROWD * sizeof *line);
    for (int i = 0; i < CROWD; i++) {
        line[i] = wk_acquire(&seats, 1);
        wk_poll(&line[i].future, &cx);
    }
    for (int i = CROWD - 1; i > 0; i -= 2) wk_drop(&line[i].future);
    wk_semaphore_add(&seats, CROWD / 2);
    for (int i = 0; i < CROWD; i += 2) {
        EXPECT(wk_poll(&line[i].future, &cx) == WK_READY, "waiter %d was not served", i);
        wk_drop(&line[i].future);
    }
    EXPECT_EQ(wk_semaphore_available(&seats), 0, "the number of free permits");
    wk_free(line);
}
