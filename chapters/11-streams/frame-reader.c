#include "11-streams/frame-reader.h"

#include <errno.h>
#include <wakelings/async.h>

// Moves the first frame out of the pending bytes, if all of it is there. Sets `reader->error` as
// soon as a header is too large.
static WkOption(Frame) take_frame(FrameReader *reader) {
    if (reader->pending.length < FRAME_HEADER) return WK_NONE(Frame);
    const char *bytes = wk_buffer_bytes(&reader->pending);
    Frame frame = {.size = frame_size(bytes)};
    if (frame.size > FRAME_MAX) {
        reader->error = EMSGSIZE;
        return WK_NONE(Frame);
    }
    if (reader->pending.length < FRAME_HEADER + frame.size) return WK_NONE(Frame);

    memcpy(frame.bytes, bytes + FRAME_HEADER, frame.size);
    wk_buffer_consume(&reader->pending, FRAME_HEADER + frame.size);
    return WK_SOME(Frame, frame);
}

ASYNC(ReadFrame) {
    do {
        self->output = take_frame(self->reader);
        if (self->output.some || self->reader->error != 0) RETURN();
        AWAIT(self->read, wk_read_buf(self->reader->io, &self->reader->pending));
    } while (self->read.output.count > 0);

    self->reader->error = self->read.output.error;
    if (self->reader->error == 0 && self->reader->pending.length > 0) {
        self->reader->error = WK_IO_EARLY_END;
    }
}
END_ASYNC

ReadFrame frame_read(FrameReader *reader) {
    return WK_NEW(ReadFrame, .reader = reader);
}

void frame_reader_free(FrameReader *reader) {
    wk_buffer_free(&reader->pending);
}
