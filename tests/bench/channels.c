// The workloads on channels: pingpong, mpsc, select and remote.
#include "workloads.h"

#include <pthread.h>
#include <wakelings/mpsc.h>
#include <wakelings/select.h>

WK_MPSC_OF(uint64_t);

enum { PRODUCERS = 4 };

typedef struct {
    WkFuture future;
    WkReceiver(uint64_t) pings;
    WkSender(uint64_t) pongs;
    WkRecv(uint64_t) recv;
    WkSend(uint64_t) send;
    WkUnit output;
} Ponger;

static void close_ponger(Ponger *self) {
    wk_receiver_drop(&self->pings);
    wk_sender_drop(&self->pongs);
}

ASYNC(Ponger, .cleanup = close_ponger) {
    for (;;) {
        AWAIT(self->recv, wk_recv(&self->pings));
        if (!self->recv.output.some) break;
        AWAIT(self->send, wk_send(&self->pongs, self->recv.output.value));
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t n;
    uint64_t i;
    uint64_t sum;
    WkMpsc(uint64_t) pings;
    WkMpsc(uint64_t) pongs;
    WkSend(uint64_t) send;
    WkRecv(uint64_t) recv;
    WkInstant start;
    double output;
} Pinger;

static void close_pinger(Pinger *self) {
    wk_sender_drop(&self->pings.sender);
    wk_receiver_drop(&self->pongs.receiver);
}

ASYNC(Pinger, .cleanup = close_pinger) {
    wk_spawn_detached(WK_NEW(Ponger, .pings = self->pings.receiver, .pongs = self->pongs.sender));
    self->start = wk_now();
    for (; self->i < self->n; self->i++) {
        AWAIT(self->send, wk_send(&self->pings.sender, self->i));
        AWAIT(self->recv, wk_recv(&self->pongs.receiver));
        self->sum += self->recv.output.value;
    }
    RETURN(bench_finish(self->start, self->n, self->sum));
}
END_ASYNC

double bench_pingpong(uint64_t n) {
    Pinger root =
        WK_NEW(Pinger, .n = n, .pings = wk_mpsc(uint64_t, 1), .pongs = wk_mpsc(uint64_t, 1));
    wk_run(&root.future);
    return root.output;
}

typedef struct {
    WkFuture future;
    WkSender(uint64_t) sender;
    uint64_t next;
    uint64_t end;
    WkSend(uint64_t) send;
    WkUnit output;
} Producer;

static void close_producer(Producer *self) {
    wk_sender_drop(&self->sender);
}

ASYNC(Producer, .cleanup = close_producer) {
    for (; self->next < self->end; self->next++) {
        AWAIT(self->send, wk_send(&self->sender, self->next));
    }
}
END_ASYNC

// Spawns a task that sends one part of the numbers below `n`, through a sender of its own.
static void produce(WkSender(uint64_t) *sender, uint64_t part, uint64_t n) {
    const uint64_t share = n / PRODUCERS;
    wk_spawn_detached(WK_NEW(Producer, .sender = wk_sender_clone(sender), .next = part * share,
                             .end = (part + 1) * share));
}

// Adds up what comes through a channel until it closes. `begin` takes the sender, and fills it.
typedef struct Drain {
    WkFuture future;
    uint64_t n;
    WkMpsc(uint64_t) channel;
    void (*begin)(struct Drain *self);
    pthread_t thread;
    WkRecv(uint64_t) recv;
    uint64_t sum;
    WkInstant start;
    double output;
} Drain;

static void close_drain(Drain *self) {
    wk_receiver_drop(&self->channel.receiver);
}

ASYNC(Drain, .cleanup = close_drain) {
    self->start = wk_now();
    self->begin(self);
    for (;;) {
        AWAIT(self->recv, wk_recv(&self->channel.receiver));
        if (!self->recv.output.some) break;
        self->sum += self->recv.output.value;
    }
    RETURN(bench_finish(self->start, self->n, self->sum));
}
END_ASYNC

static void begin_tasks(Drain *drain) {
    for (uint64_t part = 0; part < PRODUCERS; part++) {
        produce(&drain->channel.sender, part, drain->n);
    }
    wk_sender_drop(&drain->channel.sender);
}

double bench_mpsc(uint64_t n) {
    Drain root = WK_NEW(Drain, .n = n, .channel = wk_mpsc(uint64_t, 1024), .begin = begin_tasks);
    wk_run(&root.future);
    return root.output;
}

static void *send_from_thread(void *argument) {
    const Drain *drain = argument;
    WkSender(uint64_t) sender = drain->channel.sender;
    for (uint64_t i = 0, n = drain->n; i < n; i++) {
        wk_blocking_send(&sender, i);
    }
    wk_sender_drop(&sender);
    return NULL;
}

static void begin_thread(Drain *drain) {
    bench_require(pthread_create(&drain->thread, NULL, send_from_thread, drain) == 0,
                  "starting a thread");
}

double bench_remote(uint64_t n) {
    Drain root = WK_NEW(Drain, .n = n, .channel = wk_mpsc(uint64_t, 1024), .begin = begin_thread);
    wk_run(&root.future);
    pthread_join(root.thread, NULL);
    return root.output;
}

typedef struct {
    WkFuture future;
    uint64_t n;
    uint64_t i;
    uint64_t sum;
    WkMpsc(uint64_t) channels[PRODUCERS];
    WkRecv(uint64_t) recvs[PRODUCERS];
    WkSelect select;
    WkInstant start;
    double output;
} Selects;

static void close_selects(Selects *self) {
    for (int part = 0; part < PRODUCERS; part++) {
        wk_sender_drop(&self->channels[part].sender);
        wk_receiver_drop(&self->channels[part].receiver);
    }
}

ASYNC(Selects, .cleanup = close_selects) {
    for (uint64_t part = 0; part < PRODUCERS; part++) {
        self->channels[part] = wk_mpsc(uint64_t, 64);
        produce(&self->channels[part].sender, part, self->n);
    }
    self->start = wk_now();
    for (; self->i < self->n; self->i++) {
        SELECT(self->select)
        ON(self->recvs[0], wk_recv(&self->channels[0].receiver)) {
            self->sum += self->recvs[0].output.value;
        }
        ON(self->recvs[1], wk_recv(&self->channels[1].receiver)) {
            self->sum += self->recvs[1].output.value;
        }
        ON(self->recvs[2], wk_recv(&self->channels[2].receiver)) {
            self->sum += self->recvs[2].output.value;
        }
        ON(self->recvs[3], wk_recv(&self->channels[3].receiver)) {
            self->sum += self->recvs[3].output.value;
        }
        END_SELECT
    }
    RETURN(bench_finish(self->start, self->n, self->sum));
}
END_ASYNC

double bench_select(uint64_t n) {
    Selects root = WK_NEW(Selects, .n = n);
    wk_run(&root.future);
    return root.output;
}
