// Two slow peers, whose frames are merged into one stream and read under a short timeout.
#include "11-streams/frame-reader.h"
#include "11-streams/naive.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/merge.h>
#include <wakelings/timeout.h>
#include <wakelings/unfold.h>

static const char north[] = "\0\4rain\0\4wind\0\4snow";
static const char south[] = "\0\3sun\0\10more sun";

WK_UNFOLD(Frames, Frame, FrameReader, frame_read, frame_reader_free);
WK_MERGE(Reports, Frames, Frames);
WK_TIMEOUT(TimedNext, WkNext(Frame));

typedef struct {
    WkFuture future;
    WkIo north, south;
    Reports reports;
    TimedNext next;
    int output; // how many waits were cancelled
} Listen;

static void listen_cleanup(Listen *self) {
    wk_stream_drop(&self->reports);
    wk_io_close(&self->north);
    wk_io_close(&self->south);
}

ASYNC(Listen, .cleanup = listen_cleanup) {
    self->north = spawn_slow_peer(north, sizeof north - 1, 1, 40);
    self->south = spawn_slow_peer(south, sizeof south - 1, 2, 70);
    self->reports = wk_merge(Reports, wk_unfold(Frames, (FrameReader){.io = &self->north}),
                             wk_unfold(Frames, (FrameReader){.io = &self->south}));
    for (;;) {
        AWAIT(self->next, wk_timeout(TimedNext, wk_millis(23), wk_next(&self->reports)));
        if (self->next.output.elapsed) {
            self->output++;
        } else if (self->next.output.value.some) {
            printf("frame: %s\n", self->next.output.value.value.bytes);
        } else {
            break;
        }
    }
}
END_ASYNC

int main(void) {
    Listen listen = WK_NEW(Listen);
    wk_run(&listen.future);
    printf("%d waits were cancelled on the way\n", listen.output);
}
