// The two tasks of stuck.c, with reads and writes that can be awaited.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/io.h>
#include <wakelings/task.h>

static WkIo sockets[2];

typedef struct {
    WkFuture future;
    WkWrite write;
    WkUnit output;
} Sender;

ASYNC(Sender) {
    AWAIT(self->write, wk_write(&sockets[1], "!", 1));
    if (self->write.output.count == 1) puts("sender: sent a byte");
}
END_ASYNC

typedef struct {
    WkFuture future;
    char byte;
    WkRead read;
    WkUnit output;
} Reader;

ASYNC(Reader) {
    wk_spawn_detached(WK_NEW(Sender));
    puts("reader: waiting for a byte");
    AWAIT(self->read, wk_read(&sockets[0], &self->byte, 1));
    if (self->read.output.count == 1) printf("reader: got '%c'\n", self->byte);
}
END_ASYNC

int main(void) {
    if (wk_socket_pair(&sockets[0], &sockets[1]) != 0) return 1;
    Reader reader = WK_NEW(Reader);
    wk_run(&reader.future);
    wk_io_close(&sockets[0]);
    wk_io_close(&sockets[1]);
}
