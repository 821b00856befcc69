// Frames: messages on a stream of bytes. Each is a size of two bytes, the high one first, followed
// by that many bytes.
#ifndef STREAMS_FRAME_H
#define STREAMS_FRAME_H

#include <wakelings/stream.h>

enum { FRAME_HEADER = 2, FRAME_MAX = 1000 };

typedef struct {
    size_t size;
    char bytes[FRAME_MAX + 1]; // with a '\0' after them
} Frame;

WK_VALUE(Frame);
WK_STREAM_OF(Frame);

// The size that a header announces.
static inline size_t frame_size(const char header[FRAME_HEADER]) {
    return (size_t)(unsigned char)header[0] << 8 | (unsigned char)header[1];
}

#endif
