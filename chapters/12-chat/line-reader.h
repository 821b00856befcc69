// Cuts a client's bytes into lines.
#ifndef CHAT_LINE_READER_H
#define CHAT_LINE_READER_H

#include "12-chat/line.h"

#include <wakelings/io_buffer.h>

// The most bytes in a line, not counting its LF or CRLF.
enum { CHAT_LINE_MAX = 4096 };

// Set `io`, and leave the rest as zero. Its owner frees `pending`.
typedef struct {
    const WkIo *io;
    WkBuffer pending;
    int error; // why the lines stopped, or 0
} ChatReader;

typedef struct {
    WkFuture future;
    ChatReader *reader;
    WkRead read;
    WkOption(ChatLine) output;
} ChatReadLine;

// Gives the next line, which the caller then owns. A line ends in LF, in CRLF, or with the input.
// After none, `reader->error` is 0 at the end of the input, EMSGSIZE as soon as a line is sure to
// pass CHAT_LINE_MAX, and otherwise the error of the read. Safe to cancel.
ChatReadLine chat_read_line(ChatReader *reader);

#endif
