// Messages for one receiver: oneshot, unbounded, merge and the selects.
#include "wide.h"

#include <wakelings/channel_stream.h>
#include <wakelings/merge.h>
#include <wakelings/oneshot.h>
#include <wakelings/select.h>

WK_ONESHOT_OF(uint64_t);
WK_MPSC_OF(uint64_t);
WK_STREAM_OF(uint64_t);
WK_CHANNEL_STREAM_OF(uint64_t);

typedef struct {
    WkFuture future;
    uint64_t n, base, i, sum;
    WkOneshot(uint64_t) *channels;
    WkInstant start;
    double output;
} Oneshots;

ASYNC(Oneshots) {
    self->channels = wk_alloc(bench_size * sizeof *self->channels);
    self->start = wk_now();
    for (; self->base < self->n; self->base += bench_size) {
        for (uint64_t i = 0; i < bench_size; i++) self->channels[i] = wk_oneshot(uint64_t);
        for (uint64_t i = 0; i < bench_size; i++) {
            wk_oneshot_send(&self->channels[i].sender, self->base + i);
        }
        for (self->i = 0; self->i < bench_size; self->i++) {
            AWAIT_LENT(self->channels[self->i].receiver);
            wk_drop(&self->channels[self->i].receiver.future);
            self->sum += self->channels[self->i].receiver.output.value;
        }
    }
    self->output = bench_finish(self->start, self->n, self->sum);
    wk_free(self->channels);
}
END_ASYNC

double bench_oneshot(uint64_t n) {
    return BENCH_RUN(Oneshots, .n = n);
}

typedef struct {
    WkFuture future;
    uint64_t n, base, i, sum;
    WkMpsc(uint64_t) channel;
    WkRecv(uint64_t) recv;
    WkInstant start;
    double output;
} Unbounded;

ASYNC(Unbounded) {
    self->channel = wk_mpsc_unbounded(uint64_t);
    self->start = wk_now();
    for (; self->base < self->n; self->base += bench_size) {
        for (uint64_t i = 0; i < bench_size; i++) {
            wk_try_send(&self->channel.sender, self->base + i);
        }
        for (self->i = 0; self->i < bench_size; self->i++) {
            AWAIT(self->recv, wk_recv(&self->channel.receiver));
            self->sum += self->recv.output.value;
        }
    }
    self->output = bench_finish(self->start, self->n, self->sum);
    wk_sender_drop(&self->channel.sender);
    wk_receiver_drop(&self->channel.receiver);
}
END_ASYNC

double bench_unbounded(uint64_t n) {
    return BENCH_RUN(Unbounded, .n = n);
}

// Sends every `step`th number from `next` up to `end`, through a sender that it borrows.
typedef struct {
    WkFuture future;
    WkSender(uint64_t) sender;
    uint64_t next, step, end;
    WkSend(uint64_t) send;
    WkUnit output;
} Feeder;

ASYNC(Feeder) {
    for (; self->next < self->end; self->next += self->step) {
        AWAIT(self->send, wk_send(&self->sender, self->next));
    }
}
END_ASYNC

// Opens `count` queues, among which tasks share out the numbers below `n`.
static void open_queues(WkMpsc(uint64_t) *queues, uint64_t count, uint64_t n) {
    for (uint64_t i = 0; i < count; i++) {
        queues[i] = wk_mpsc(uint64_t, bench_size);
        wk_spawn_detached(
            WK_NEW(Feeder, .sender = queues[i].sender, .next = i, .step = count, .end = n));
    }
}

static void close_queues(WkMpsc(uint64_t) *queues, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) {
        wk_sender_drop(&queues[i].sender);
        wk_receiver_drop(&queues[i].receiver);
    }
}

WK_MERGE(Both, WkChannelStream(uint64_t), WkChannelStream(uint64_t));

typedef struct {
    WkFuture future;
    uint64_t n, i, sum;
    WkMpsc(uint64_t) queues[2];
    Both both;
    WkNext(uint64_t) next;
    WkInstant start;
    double output;
} Merged;

ASYNC(Merged) {
    open_queues(self->queues, 2, self->n);
    self->both = wk_merge(Both, wk_mpsc_stream(uint64_t, &self->queues[0].receiver),
                          wk_mpsc_stream(uint64_t, &self->queues[1].receiver));
    self->start = wk_now();
    for (; self->i < self->n; self->i++) {
        AWAIT(self->next, wk_next(&self->both));
        self->sum += self->next.output.value;
    }
    self->output = bench_finish(self->start, self->n, self->sum);
    wk_stream_drop(&self->both);
    close_queues(self->queues, 2);
}
END_ASYNC

double bench_merge(uint64_t n) {
    return BENCH_RUN(Merged, .n = n);
}

#define ON_1(k)                                              \
    ON(self->recvs[k], wk_recv(&self->queues[k].receiver)) { \
        self->sum += self->recvs[k].output.value;            \
    }
#define ON_2(k) ON_1(k) ON_1((k) + 1)
#define ON_8(k) ON_2(k) ON_2((k) + 2) ON_2((k) + 4) ON_2((k) + 6)
#define ON_32(k) ON_8(k) ON_8((k) + 8) ON_8((k) + 16) ON_8((k) + 24)
#define ON_64(k) ON_32(k) ON_32((k) + 32)

// Defines the future `Type`, which selects among `count` queues until it has had every number.
#define SELECTS(Type, count)                                          \
    typedef struct {                                                  \
        WkFuture future;                                              \
        uint64_t n, i, sum;                                           \
        WkMpsc(uint64_t) queues[count];                               \
        WkRecv(uint64_t) recvs[count];                                \
        WkSelect select;                                              \
        WkInstant start;                                              \
        double output;                                                \
    } Type;                                                           \
    ASYNC(Type) {                                                     \
        open_queues(self->queues, count, self->n);                    \
        self->start = wk_now();                                       \
        for (; self->i < self->n; self->i++) {                        \
            SELECT(self->select)                                      \
            ON_##count(0) END_SELECT                                  \
        }                                                             \
        self->output = bench_finish(self->start, self->n, self->sum); \
        close_queues(self->queues, count);                            \
    }                                                                 \
    END_ASYNC

SELECTS(Narrow, 2)
SELECTS(Broad, 64)

double bench_select_2(uint64_t n) {
    return BENCH_RUN(Narrow, .n = n);
}

double bench_select_64(uint64_t n) {
    return BENCH_RUN(Broad, .n = n);
}
