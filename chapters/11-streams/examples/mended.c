// The loop of torn.c, with the same unsafe read kept alive inside a stream.
#include "11-streams/naive.h"

#include <stdio.h>
#include <wakelings/executor.h>
#include <wakelings/select.h>
#include <wakelings/sleep.h>
#include <wakelings/unfold.h>

static const char wire[] = "\0\5hello\0\5world";

WK_UNFOLD(Frames, Frame, WkIo, naive_read, wk_io_close);

typedef struct {
    WkFuture future;
    Frames frames;
    WkSelect select;
    WkNext(Frame) next;
    WkSleep tick;
    WkUnit output;
} Listen;

static void listen_cleanup(Listen *self) {
    wk_stream_drop(&self->frames);
}

ASYNC(Listen, .cleanup = listen_cleanup) {
    self->frames = wk_unfold(Frames, spawn_slow_peer(wire, sizeof wire - 1, 11, 150));
    for (;;) {
        SELECT(self->select)
        ON(self->next, wk_next(&self->frames)) {
            if (!self->next.output.some) break;
            printf("frame: %s\n", self->next.output.value.bytes);
        }
        ON(self->tick, wk_sleep(wk_millis(100))) {
            puts("tick");
        }
        END_SELECT
    }
}
END_ASYNC

int main(void) {
    Listen listen = WK_NEW(Listen);
    wk_run(&listen.future);
}
