// Large reads and writes, over one loopback connection with both ends on one thread.
#include "wide.h"

#include <wakelings/io_net.h>
#include <wakelings/io_whole.h>

typedef struct {
    WkFuture future;
    WkIo io;
    uint64_t blocks, i;
    unsigned char *block;
    WkWriteAll write;
    WkUnit output;
} Writer;

static void close_writer(Writer *self) {
    wk_io_close(&self->io);
    wk_free(self->block);
}

ASYNC(Writer, .cleanup = close_writer) {
    self->block = memset(wk_alloc(bench_size), 1, bench_size);
    for (; self->i < self->blocks; self->i++) {
        self->block[bench_size - 1] = (unsigned char)self->i;
        AWAIT(self->write, wk_write_all(&self->io, self->block, bench_size));
        bench_require(self->write.output.error == 0, "writing");
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t n, i;
    WkListener listener;
    WkConnect connect;
    WkAccept accept;
    unsigned char *block;
    WkReadExact read;
    WkInstant start;
    double output;
} Transfer;

ASYNC(Transfer) {
    bench_require(wk_listen(&self->listener, wk_loopback(0)) == 0, "listening");
    AWAIT(self->connect, wk_connect(self->listener.address));
    AWAIT(self->accept, wk_accept(&self->listener));
    bench_require(self->connect.output.error == 0 && self->accept.output.error == 0, "connecting");
    wk_listener_close(&self->listener);
    self->block = memset(wk_alloc(bench_size), 1, bench_size);
    self->start = wk_now();
    wk_spawn_detached(
        WK_NEW(Writer, .io = self->connect.output.io, .blocks = self->n / bench_size));
    for (; self->i < self->n / bench_size; self->i++) {
        AWAIT(self->read, wk_read_exact(&self->accept.output.io, self->block, bench_size));
        bench_require(self->read.output.error == 0, "reading");
        bench_require(self->block[bench_size - 1] == (unsigned char)self->i, "the block's number");
    }
    self->output = 1000 * (double)wk_since(self->start).nanos / (double)self->n;
    wk_io_close(&self->accept.output.io);
    wk_free(self->block);
}
END_ASYNC

double bench_transfer(uint64_t n) {
    return BENCH_RUN(Transfer, .n = n);
}
