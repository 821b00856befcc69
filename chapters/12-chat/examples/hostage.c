// The obvious relay: write each line to every client in turn. One of the two never reads.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/io_whole.h>
#include <wakelings/task.h>
#include <wakelings/timeout.h>

enum { CLIENTS = 2, LINES = 10000 };

static WkIo ours[CLIENTS], theirs[CLIENTS];
static char line[1000];
static WkBuffer heard;

typedef struct {
    WkFuture future;
    int sent, client;
    WkWriteAll write;
    WkUnit output;
} Relay;

ASYNC(Relay) {
    for (self->sent = 0; self->sent < LINES; self->sent++) {
        for (self->client = 0; self->client < CLIENTS; self->client++) {
            AWAIT(self->write, wk_write_all(&ours[self->client], line, sizeof line));
        }
    }
}
END_ASYNC

WK_TIMEOUT(TimedRelay, Relay);

int main(void) {
    for (int i = 0; i < CLIENTS; i++) {
        if (wk_socket_pair(&ours[i], &theirs[i]) != 0) return 1;
    }
    WkExecutor *executor = wk_executor_new();
    wk_spawn_detached_on(executor, wk_read_to_end(&theirs[0], &heard));
    TimedRelay relay = wk_timeout(TimedRelay, wk_seconds(1), WK_NEW(Relay));
    wk_block_on(executor, &relay.future);
    wk_executor_destroy(executor);

    if (relay.output.elapsed) printf("stuck, writing to client %d\n", relay.inner.client);
    printf("client 0 read all that came, and got %s of the lines\n",
           heard.length < LINES * sizeof line / 2 ? "less than half" : "most");
    wk_buffer_free(&heard);
    for (int i = 0; i < CLIENTS; i++) {
        wk_io_close(&ours[i]);
        wk_io_close(&theirs[i]);
    }
}
