// The echo workload: 64-byte round trips over fifty loopback connections, both ends on one thread.
#include "workloads.h"

#include <wakelings/io_net.h>
#include <wakelings/io_whole.h>

enum { CONNECTIONS = 50, MESSAGE = 64, BUFFER = 1024 };

typedef struct {
    WkFuture future;
    WkIo io;
    WkRead read;
    WkWriteAll write;
    char bytes[BUFFER];
    WkUnit output;
} Server;

static void close_server(Server *self) {
    wk_io_close(&self->io);
}

ASYNC(Server, .cleanup = close_server) {
    for (;;) {
        AWAIT(self->read, wk_read(&self->io, self->bytes, sizeof self->bytes));
        if (self->read.output.count == 0) break;
        AWAIT(self->write, wk_write_all(&self->io, self->bytes, self->read.output.count));
        bench_require(self->write.output.error == 0, "the server's write");
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkIo io;
    uint64_t next;
    uint64_t end;
    size_t received;
    WkRead read;
    WkWriteAll write;
    uint64_t message[MESSAGE / sizeof(uint64_t)];
    uint64_t reply[BUFFER / sizeof(uint64_t)];
    uint64_t output;
} Client;

static void close_client(Client *self) {
    wk_io_close(&self->io);
}

ASYNC(Client, .cleanup = close_client) {
    for (; self->next < self->end; self->next++) {
        self->message[0] = self->next;
        AWAIT(self->write, wk_write_all(&self->io, self->message, MESSAGE));
        bench_require(self->write.output.error == 0, "the client's write");
        for (self->received = 0; self->received < MESSAGE;) {
            AWAIT(self->read, wk_read(&self->io, (char *)self->reply + self->received,
                                      BUFFER - self->received));
            bench_require(self->read.output.count > 0, "the client's read");
            self->received += self->read.output.count;
        }
        self->output += self->reply[0];
    }
}
END_ASYNC

typedef struct {
    WkFuture future;
    uint64_t n;
    uint64_t part;
    WkListener listener;
    WkConnect connect;
    WkAccept accept;
    WkIo clients[CONNECTIONS];
    WkIo servers[CONNECTIONS];
    WkJoinHandle(uint64_t) handles[CONNECTIONS];
    JoinSum join;
    WkInstant start;
    double output;
} Echo;

static WkIo without_delay(WkConnection connection) {
    bench_require(connection.error == 0 && wk_tcp_nodelay(&connection.io) == 0, "connecting");
    return connection.io;
}

static void spawn_pairs(Echo *self) {
    const uint64_t share = self->n / CONNECTIONS;
    for (uint64_t part = 0; part < CONNECTIONS; part++) {
        wk_spawn_detached(WK_NEW(Server, .io = self->servers[part]));
        self->handles[part] =
            wk_spawn(uint64_t, WK_NEW(Client, .io = self->clients[part], .next = part * share,
                                      .end = (part + 1) * share));
    }
}

ASYNC(Echo) {
    bench_require(wk_listen(&self->listener, wk_loopback(0)) == 0, "listening");
    for (; self->part < CONNECTIONS; self->part++) {
        AWAIT(self->connect, wk_connect(self->listener.address));
        self->clients[self->part] = without_delay(self->connect.output);
        AWAIT(self->accept, wk_accept(&self->listener));
        self->servers[self->part] = without_delay(self->accept.output);
    }
    wk_listener_close(&self->listener);
    spawn_pairs(self);
    self->start = wk_now();
    AWAIT(self->join, bench_join_sum(self->handles, CONNECTIONS));
    RETURN(bench_finish(self->start, self->n, self->join.output));
}
END_ASYNC

double bench_echo(uint64_t n) {
    Echo root = WK_NEW(Echo, .n = n);
    wk_run(&root.future);
    return root.output;
}
