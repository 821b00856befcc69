// Sends a text, and counts the ticks of a progress display meanwhile.
#ifndef STREAMS_UPLOAD_H
#define STREAMS_UPLOAD_H

#include <wakelings/box.h>
#include <wakelings/io.h>

enum { UPLOAD_TICK_MS = 100 };

// Writes all of `text` to `io`, and adds one to `*ticks` every UPLOAD_TICK_MS until that is done.
// Its output is 0, or the error of the write.
WkBox(int) upload(const WkIo *io, const char *text, int *ticks);

#endif
