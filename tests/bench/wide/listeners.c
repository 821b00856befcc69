// News for many tasks: broadcast, watch and notify. In each round every task hears once.
#include "wide.h"

#include <wakelings/broadcast.h>
#include <wakelings/notify.h>
#include <wakelings/watch.h>

WK_BROADCAST_OF(uint64_t);
WK_WATCH_OF(uint64_t);

static uint64_t waits; // how many the listeners have begun
static uint64_t total; // of the round numbers that they have heard

typedef struct {
    WkFuture future;
    uint64_t n, round;
    void (*spawn_listener)(void);
    void (*announce)(uint64_t round);
    WkYield yield;
    WkInstant start;
    double output;
} Rounds;

ASYNC(Rounds) {
    for (uint64_t i = 0; i < bench_size; i++) self->spawn_listener();
    for (;; self->round++) {
        while (waits < (self->round + 1) * bench_size) AWAIT(self->yield, wk_yield());
        if (self->round == 0) self->start = wk_now();
        if (self->round * bench_size == self->n) break;
        self->announce(self->round);
    }
    self->output = (double)wk_since(self->start).nanos / (double)self->n;
    bench_require(total == self->n * (self->round - 1) / 2, "the checksum");
}
END_ASYNC

static WkBroadcast(uint64_t) broadcast;

typedef struct {
    WkFuture future;
    WkBroadcastReceiver(uint64_t) receiver;
    WkBroadcastRecv(uint64_t) recv;
    WkUnit output;
} Subscriber;

static void unsubscribe(Subscriber *self) {
    wk_broadcast_receiver_drop(&self->receiver);
}

ASYNC(Subscriber, .cleanup = unsubscribe) {
    for (;;) {
        waits++;
        AWAIT(self->recv, wk_broadcast_recv(&self->receiver));
        total += self->recv.output.value;
    }
}
END_ASYNC

static void spawn_subscriber(void) {
    wk_spawn_detached(WK_NEW(Subscriber, .receiver = wk_broadcast_subscribe(&broadcast.sender)));
}

static void send_to_subscribers(uint64_t round) {
    wk_broadcast_send(&broadcast.sender, round);
}

double bench_broadcast(uint64_t n) {
    broadcast = wk_broadcast(uint64_t, 16);
    wk_broadcast_receiver_drop(&broadcast.receiver);
    return BENCH_RUN(Rounds, .n = n, .spawn_listener = spawn_subscriber,
                     .announce = send_to_subscribers);
}

static WkWatch(uint64_t) watch;

typedef struct {
    WkFuture future;
    WkWatchReceiver(uint64_t) receiver;
    WkWatchChanged(uint64_t) changed;
    WkUnit output;
} Watcher;

static void stop_watching(Watcher *self) {
    wk_watch_receiver_drop(&self->receiver);
}

ASYNC(Watcher, .cleanup = stop_watching) {
    for (;;) {
        waits++;
        AWAIT(self->changed, wk_watch_changed(&self->receiver));
        total += self->changed.output.value;
    }
}
END_ASYNC

static void spawn_watcher(void) {
    wk_spawn_detached(WK_NEW(Watcher, .receiver = wk_watch_subscribe(&watch.sender)));
}

static void send_to_watchers(uint64_t round) {
    wk_watch_send(&watch.sender, round);
}

double bench_watch(uint64_t n) {
    watch = wk_watch(uint64_t, 0);
    return BENCH_RUN(Rounds, .n = n, .spawn_listener = spawn_watcher, .announce = send_to_watchers);
}

static WkNotify notify = WK_NOTIFY_INIT;

typedef struct {
    WkFuture future;
    uint64_t round;
    WkNotified notified;
    WkUnit output;
} Waiter;

ASYNC(Waiter) {
    for (;; self->round++) {
        waits++;
        AWAIT(self->notified, wk_notified(&notify));
        total += self->round;
    }
}
END_ASYNC

static void spawn_waiter(void) {
    wk_spawn_detached(WK_NEW(Waiter));
}

static void notify_each(uint64_t round) {
    (void)round;
    for (uint64_t i = 0; i < bench_size; i++) wk_notify_one(&notify);
}

static void notify_all(uint64_t round) {
    (void)round;
    wk_notify_all(&notify);
}

double bench_notify_one(uint64_t n) {
    return BENCH_RUN(Rounds, .n = n, .spawn_listener = spawn_waiter, .announce = notify_each);
}

double bench_notify_all(uint64_t n) {
    return BENCH_RUN(Rounds, .n = n, .spawn_listener = spawn_waiter, .announce = notify_all);
}
