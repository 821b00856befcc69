// What the chapter's examples start from: the obvious way to read a frame, and a slow peer.
#ifndef STREAMS_NAIVE_H
#define STREAMS_NAIVE_H

#include "11-streams/frame.h"

#include <wakelings/io_whole.h>

typedef struct {
    WkFuture future;
    const WkIo *io;
    char header[FRAME_HEADER];
    WkReadExact read;
    WkOption(Frame) output;
} NaiveRead;

// Gives the next frame, or none. Not safe to cancel.
NaiveRead naive_read(const WkIo *io);

// Spawns a task that sends `size` bytes, `piece` of them every `pause_ms`, and then hangs up.
// Returns the end from which to read them. The bytes must outlive the task.
WkIo spawn_slow_peer(const char *bytes, size_t size, size_t piece, unsigned pause_ms);

#endif
