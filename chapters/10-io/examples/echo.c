// An echo server and a hundred clients on one thread. When they are done, SIGINT stops the server.
#include <signal.h>
#include <stdio.h>
#include <wakelings/executor.h>
#include <wakelings/io_net.h>
#include <wakelings/io_signal.h>
#include <wakelings/io_whole.h>
#include <wakelings/select.h>
#include <wakelings/task.h>

enum { CLIENTS = 100 };

static WkListener listener;
static WkSignal interrupt;
static int finished, satisfied;

typedef struct {
    WkFuture future;
    WkIo io;
    char bytes[1024];
    WkRead read;
    WkWriteAll write;
    WkUnit output;
} Echo;

static void echo_cleanup(Echo *self) {
    wk_io_close(&self->io);
}

ASYNC(Echo, .cleanup = echo_cleanup) {
    do {
        AWAIT(self->read, wk_read(&self->io, self->bytes, sizeof self->bytes));
        AWAIT(self->write, wk_write_all(&self->io, self->bytes, self->read.output.count));
    } while (self->read.output.count > 0 && self->write.output.error == 0);
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkSelect select;
    WkSignalRecv stop;
    WkAccept accept;
    int output;
} Server;

ASYNC(Server) {
    for (;;) {
        SELECT(self->select)
        ON(self->stop, wk_signal_recv(&interrupt)) {
            RETURN(0);
        }
        ON(self->accept, wk_accept(&listener)) {
            if (self->accept.output.error != 0) RETURN(self->accept.output.error);
            wk_spawn_detached(WK_NEW(Echo, .io = self->accept.output.io));
        }
        END_SELECT
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    int number;
    char greeting[32];
    WkIo io;
    WkBuffer reply;
    WkConnect connect;
    WkWriteAll write;
    WkReadToEnd read;
    WkUnit output;
} Client;

static void client_cleanup(Client *self) {
    wk_io_close(&self->io);
    wk_buffer_free(&self->reply);
    if (++finished == CLIENTS) raise(SIGINT);
}

ASYNC(Client, .cleanup = client_cleanup) {
    AWAIT(self->connect, wk_connect(listener.address));
    if (self->connect.output.error != 0) RETURN();
    self->io = self->connect.output.io;

    snprintf(self->greeting, sizeof self->greeting, "hello from %d", self->number);
    AWAIT(self->write, wk_write_all(&self->io, self->greeting, strlen(self->greeting)));
    wk_io_shutdown(&self->io);
    AWAIT(self->read, wk_read_to_end(&self->io, &self->reply));
    if (strcmp(wk_buffer_bytes(&self->reply), self->greeting) == 0) satisfied++;
}
END_ASYNC

static int serve(void) {
    WkExecutor *executor = wk_executor_new();
    for (int number = 1; number <= CLIENTS; number++) {
        wk_spawn_detached_on(executor, WK_NEW(Client, .number = number));
    }
    Server server = WK_NEW(Server);
    wk_block_on(executor, &server.future);
    wk_executor_destroy(executor);
    printf("%d of %d clients got their own words back\n", satisfied, CLIENTS);
    return server.output;
}

int main(void) {
    int error = wk_listen(&listener, wk_loopback(0));
    if (error == 0) error = wk_signal_listen(&interrupt, SIGINT);
    if (error == 0) error = serve();
    printf("the server stopped: %s\n", error == 0 ? "SIGINT" : wk_io_error_text(error));
    wk_signal_close(&interrupt);
    wk_listener_close(&listener);
    return error != 0;
}
