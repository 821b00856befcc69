// Reads frames in a select loop beside a tick, and loses its place.
#include "11-streams/naive.h"

#include <stdio.h>
#include <wakelings/executor.h>
#include <wakelings/select.h>
#include <wakelings/sleep.h>

static const char wire[] = "\0\5hello\0\5world";

typedef struct {
    WkFuture future;
    WkIo io;
    WkSelect select;
    NaiveRead read;
    WkSleep tick;
    WkUnit output;
} Listen;

static void listen_cleanup(Listen *self) {
    wk_io_close(&self->io);
}

ASYNC(Listen, .cleanup = listen_cleanup) {
    self->io = spawn_slow_peer(wire, sizeof wire - 1, 11, 150);
    for (;;) {
        SELECT(self->select)
        ON(self->read, naive_read(&self->io)) {
            if (!self->read.output.some) break;
            printf("frame: %s\n", self->read.output.value.bytes);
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
