#include "11-streams/naive.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/sleep.h>
#include <wakelings/task.h>

ASYNC(NaiveRead) {
    AWAIT(self->read, wk_read_exact(self->io, self->header, FRAME_HEADER));
    if (self->read.output.error != 0) RETURN();

    self->output.value.size = frame_size(self->header);
    if (self->output.value.size > FRAME_MAX) {
        printf("a frame of %zu bytes?\n", self->output.value.size);
        RETURN();
    }
    AWAIT(self->read, wk_read_exact(self->io, self->output.value.bytes, self->output.value.size));
    self->output.some = self->read.output.error == 0;
}
END_ASYNC

NaiveRead naive_read(const WkIo *io) {
    return WK_NEW(NaiveRead, .io = io);
}

typedef struct {
    WkFuture future;
    WkIo io;
    const char *bytes;
    size_t left, piece;
    WkDuration pause;
    WkWriteAll write;
    WkSleep sleep;
    WkUnit output;
} Peer;

static void peer_cleanup(Peer *self) {
    wk_io_close(&self->io);
}

ASYNC(Peer, .cleanup = peer_cleanup) {
    for (;;) {
        if (self->piece > self->left) self->piece = self->left;
        AWAIT(self->write, wk_write_all(&self->io, self->bytes, self->piece));
        self->bytes += self->piece;
        self->left -= self->piece;
        if (self->left == 0 || self->write.output.error != 0) RETURN();
        AWAIT(self->sleep, wk_sleep(self->pause));
    }
}
END_ASYNC

WkIo spawn_slow_peer(const char *bytes, size_t size, size_t piece, unsigned pause_ms) {
    Peer peer = WK_NEW(Peer, .bytes = bytes, .left = size, .piece = piece);
    peer.pause = wk_millis(pause_ms);
    WkIo ours;
    if (wk_socket_pair(&ours, &peer.io) != 0) wk_fault("could not open a socket pair");
    wk_spawn_detached(peer);
    return ours;
}
