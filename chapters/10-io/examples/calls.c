// Counts the reads in a thousand round trips, with and without trust in a short read.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/io.h>
#include <wakelings/join.h>

enum { TRIPS = 1000 };

static int reads;

static ssize_t counted_read(int fd, void *into, size_t size) {
    reads++;
    return wk_io_unix.read(fd, into, size);
}

// Sends a word and waits for one, again and again.
typedef struct {
    WkFuture future;
    const WkIo *io;
    bool serves;
    int trip;
    char word[64];
    WkRead read;
    WkWrite write;
    WkUnit output;
} Player;

ASYNC(Player) {
    for (self->trip = 0; self->trip < TRIPS; self->trip++) {
        if (self->serves) AWAIT(self->write, wk_write(self->io, "ping", 4));
        AWAIT(self->read, wk_read(self->io, self->word, sizeof self->word));
        if (!self->serves) AWAIT(self->write, wk_write(self->io, "pong", 4));
    }
}
END_ASYNC

WK_JOIN(Match, Player, Player);

static void play(const char *rule, bool short_means_drained) {
    WkIo ends[2];
    if (wk_socket_pair(&ends[0], &ends[1]) != 0) wk_fault("could not open a socket pair");
    const WkIoKind counted = {counted_read, wk_io_unix.write, short_means_drained};
    ends[0].kind = ends[1].kind = &counted;

    reads = 0;
    Match match = wk_join(Match, WK_NEW(Player, .io = &ends[0], .serves = true),
                          WK_NEW(Player, .io = &ends[1]));
    wk_run(&match.future);
    printf("%-28s %.1f reads for each round trip\n", rule, (double)reads / TRIPS);
    wk_io_close(&ends[0]);
    wk_io_close(&ends[1]);
}

int main(void) {
    play("drained only after EAGAIN:", false);
    play("drained after a short read:", true);
}
