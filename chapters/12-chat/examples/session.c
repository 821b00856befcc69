// A short day in the life of the chat server, with four scripted clients on the same thread.
#include "12-chat/line-reader.h"
#include "12-chat/serve.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/io_whole.h>
#include <wakelings/task.h>

typedef struct {
    const char *name;
    WkIo io;
    ChatReader reader;
} Guest;

enum { ADA, BOB, CY, DEE, GUESTS };
static Guest guests[GUESTS] = {{.name = "ada"}, {.name = "bob"}, {.name = "cy"}, {.name = "dee"}};
static char rant[CHAT_LINE_MAX + 2];

typedef struct {
    unsigned at_ms;
    int guest;
    const char *bytes;
} Cue;

static const Cue cues[] = {
    {100, CY, rant},     {200, ADA, "hello\n"}, {300, BOB, "in pie"},
    {400, BOB, "ces\r"}, {500, BOB, "\n"},      {900, ADA, "is dee there?\n"},
};

enum { CUES = sizeof cues / sizeof *cues, PATIENCE_MS = 1100, STOP_MS = 1400 };

// Prints all that one guest hears.
typedef struct {
    WkFuture future;
    Guest *guest;
    ChatReadLine read;
    WkUnit output;
} Hear;

static void hear_cleanup(Hear *self) {
    wk_io_close(&self->guest->io);
    wk_buffer_free(&self->guest->reader.pending);
}

ASYNC(Hear, .cleanup = hear_cleanup) {
    self->guest->reader.io = &self->guest->io;
    for (;;) {
        AWAIT(self->read, chat_read_line(&self->guest->reader));
        if (!self->read.output.some) break;
        printf("%-3s hears: %s", self->guest->name, self->read.output.value.text->bytes);
        chat_line_drop(&self->read.output.value);
    }
}
END_ASYNC

// Plays the guests' parts. When it ends, the server stops.
typedef struct {
    WkFuture future;
    WkAddress address;
    WkInstant start;
    int i;
    WkConnect connect;
    WkSleep sleep;
    WkWriteAll write;
    WkUnit output;
} Play;

ASYNC(Play) {
    for (self->i = 0; self->i < GUESTS; self->i++) {
        AWAIT(self->connect, wk_connect(self->address));
        if (self->connect.output.error != 0) RETURN();
        guests[self->i].io = self->connect.output.io;
        wk_spawn_detached(WK_NEW(Hear, .guest = &guests[self->i]));
    }
    for (self->i = 0; self->i < CUES; self->i++) {
        AWAIT(self->sleep, wk_sleep_until(wk_after(self->start, wk_millis(cues[self->i].at_ms))));
        AWAIT(self->write, wk_write_all(&guests[cues[self->i].guest].io, cues[self->i].bytes,
                                        strlen(cues[self->i].bytes)));
    }
    AWAIT(self->sleep, wk_sleep_until(wk_after(self->start, wk_millis(STOP_MS))));
}
END_ASYNC

int main(void) {
    memset(rant, 'a', sizeof rant - 1);
    // Given no name, a Unix socket gets one from the kernel, outside the file system.
    const WkAddress unnamed = {.size = sizeof(sa_family_t), .local = {.sun_family = AF_UNIX}};
    WkListener listener;
    if (wk_listen(&listener, unnamed) != 0) return 1;

    const Play play = WK_NEW(Play, .address = listener.address, .start = wk_now());
    ChatServer server = chat_serve(listener, wk_millis(PATIENCE_MS), wk_box(WkUnit, play));
    wk_run(&server.future);
    puts("the server has stopped");
}
