#include "12-chat/line-reader.h"

#include <errno.h>
#include <wakelings/async.h>

// Moves the first line out of the pending bytes, if it is complete: if it has its '\n', or no more
// will come. Sets `reader->error` if it is too long, complete or not.
static WkOption(ChatLine) take_line(ChatReader *reader, bool input_has_ended) {
    const char *bytes = wk_buffer_bytes(&reader->pending);
    const char *newline = memchr(bytes, '\n', reader->pending.length);
    const size_t end = newline != NULL ? (size_t)(newline - bytes) : reader->pending.length;
    // A '\r' at the end of an unfinished line may yet turn out to be half of a CRLF.
    const size_t size = end > 0 && bytes[end - 1] == '\r' ? end - 1 : end;
    if (size > CHAT_LINE_MAX) {
        reader->error = EMSGSIZE;
        return WK_NONE(ChatLine);
    }
    if (newline == NULL && !(input_has_ended && end > 0)) return WK_NONE(ChatLine);

    const ChatLine line = chat_line_new(bytes, size);
    wk_buffer_consume(&reader->pending, newline != NULL ? end + 1 : end);
    return WK_SOME(ChatLine, line);
}

static void discard_line(ChatReadLine *self) {
    if (self->output.some) chat_line_drop(&self->output.value);
}

ASYNC(ChatReadLine, .discard = discard_line) {
    do {
        self->output = take_line(self->reader, false);
        if (self->output.some || self->reader->error != 0) RETURN();
        AWAIT(self->read, wk_read_buf(self->reader->io, &self->reader->pending));
    } while (self->read.output.count > 0);

    self->reader->error = self->read.output.error;
    if (self->reader->error == 0) RETURN(take_line(self->reader, true));
}
END_ASYNC

ChatReadLine chat_read_line(ChatReader *reader) {
    return WK_NEW(ChatReadLine, .reader = reader);
}
