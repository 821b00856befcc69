// All four channels in one program, which nobody has to tell to stop.
//
//     thread --mpsc--> Counter --broadcast--> Printer
//                         |          `------> Adder --oneshot--> Report
//                         `--------------watch-----------------> Report
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/broadcast.h>
#include <wakelings/executor.h>
#include <wakelings/memory.h>
#include <wakelings/mpsc.h>
#include <wakelings/oneshot.h>
#include <wakelings/task.h>
#include <wakelings/watch.h>

typedef struct {
    char *text;
} Line;

static void line_free(Line *line) {
    wk_free(line->text);
}

WK_VALUE(Line, line_free);
WK_MPSC_OF(Line);

static Line line_new(const char *text) {
    const size_t size = strlen(text) + 1;
    return (Line){memcpy(wk_alloc(size), text, size)};
}

static int count_words(const Line *line) {
    int words = 1;
    for (const char *at = line->text; *at != '\0'; at++) words += *at == ' ';
    return words;
}

static const char *const verse[] = {
    "A future sat and would not stir",
    "until a poll came by",
    "It left a waker at the door",
    "and slept",
    "till the reply",
    NULL,
};

static void *read_lines(void *argument) {
    WkSender(Line) *lines = argument;
    for (const char *const *text = verse; *text != NULL; text++) {
        WkMpscResult(Line) sent = wk_blocking_send(lines, line_new(*text));
        if (sent.status != WK_CHANNEL_OK) line_free(&sent.value);
    }
    wk_sender_drop(lines);
    return NULL;
}

typedef struct {
    WkFuture future;
    WkReceiver(Line) lines;
    WkBroadcastSender(int) counts;
    WkWatchSender(int) progress;
    WkRecv(Line) recv;
    int done;
    WkUnit output;
} Counter;

static void counter_leaves(Counter *self) {
    wk_receiver_drop(&self->lines);
    wk_broadcast_sender_drop(&self->counts);
    wk_watch_sender_drop(&self->progress);
}

ASYNC(Counter, .cleanup = counter_leaves) {
    for (;;) {
        AWAIT(self->recv, wk_recv(&self->lines));
        if (!self->recv.output.some) break;
        wk_broadcast_send(&self->counts, count_words(&self->recv.output.value));
        wk_watch_send(&self->progress, ++self->done);
        line_free(&self->recv.output.value);
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkBroadcastReceiver(int) counts;
    WkOneshotSender(int) total; // the Adder's alone
    WkBroadcastRecv(int) recv;
    int sum;
    WkUnit output;
} Listener, Printer, Adder;

static void listener_leaves(Listener *self) {
    wk_broadcast_receiver_drop(&self->counts);
    wk_oneshot_sender_drop(&self->total);
}

ASYNC(Printer, .cleanup = listener_leaves) {
    for (;;) {
        AWAIT(self->recv, wk_broadcast_recv(&self->counts));
        if (self->recv.output.status != WK_CHANNEL_OK) break;
        printf("%.*s\n", self->recv.output.value, "####################");
    }
}
END_ASYNC

ASYNC(Adder, .cleanup = listener_leaves) {
    for (;;) {
        AWAIT(self->recv, wk_broadcast_recv(&self->counts));
        if (self->recv.output.status != WK_CHANNEL_OK) break;
        self->sum += self->recv.output.value;
    }
    // After a lag the sum would be wrong, and no answer is better than that.
    if (self->recv.output.status == WK_CHANNEL_CLOSED) wk_oneshot_send(&self->total, self->sum);
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkOneshotReceiver(int) total;
    WkWatchReceiver(int) progress;
    WkUnit output;
} Report;

static void report_leaves(Report *self) {
    wk_drop(&self->total.future);
    wk_watch_receiver_drop(&self->progress);
}

ASYNC(Report, .cleanup = report_leaves) {
    AWAIT_LENT(self->total);
    if (!self->total.output.some) RETURN();
    printf("%d words in %d lines\n", self->total.output.value, wk_watch_get(&self->progress));
}
END_ASYNC

int main(void) {
    WkMpsc(Line) lines = wk_mpsc(Line, 2);
    const WkBroadcast(int) counts = wk_broadcast(int, 8);
    const WkWatch(int) progress = wk_watch(int, 0);
    const WkOneshot(int) total = wk_oneshot(int);

    WkExecutor *executor = wk_executor_new();
    wk_spawn_detached_on(executor,
                         WK_NEW(Printer, .counts = wk_broadcast_subscribe(&counts.sender)));
    wk_spawn_detached_on(executor, WK_NEW(Adder, .counts = counts.receiver, .total = total.sender));
    wk_spawn_detached_on(executor, WK_NEW(Counter, .lines = lines.receiver, .counts = counts.sender,
                                          .progress = progress.sender));
    pthread_t reader;
    pthread_create(&reader, NULL, read_lines, &lines.sender);
    Report report = WK_NEW(Report, .total = total.receiver, .progress = progress.receiver);
    wk_block_on(executor, &report.future);
    wk_executor_destroy(executor);
    pthread_join(reader, NULL);
}
