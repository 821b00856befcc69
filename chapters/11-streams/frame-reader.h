// A reader of frames that may be cancelled at any point.
#ifndef STREAMS_FRAME_READER_H
#define STREAMS_FRAME_READER_H

#include "11-streams/frame.h"

#include <wakelings/io_buffer.h>

// Set `io`, and leave the rest as zero.
typedef struct {
    const WkIo *io;
    WkBuffer pending; // bytes that have been read, and are not yet part of any frame given out
    int error;        // why the frames stopped, or 0
} FrameReader;

typedef struct {
    WkFuture future;
    FrameReader *reader;
    WkRead read;
    WkOption(Frame) output;
} ReadFrame;

// Gives the next frame, or none. After none, `reader->error` is 0 if the input ended between two
// frames, WK_IO_EARLY_END if it ended inside one, EMSGSIZE if a header announced more than
// FRAME_MAX, and otherwise the error of the read. Safe to cancel.
ReadFrame frame_read(FrameReader *reader);

// Releases the reader's memory. The WkIo stays open.
void frame_reader_free(FrameReader *reader);

#endif
