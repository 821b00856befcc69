// Where a line ends
//
// Write take_line. The async body that calls it is the frame reader's again, and is given. A line
// ends in LF or CRLF, neither of which counts towards CHAT_LINE_MAX or goes to chat_line_new. Once
// the input has ended, whatever is left is a last line, unless nothing is. Any other byte, even
// '\0' or a '\r' in the middle, is text. See chapters/12-chat/line-reader.h.
//
// Read:   book/12-chat.md#lines
// Check:  ./learn check 12-chat/line-reader

#include "12-chat/line-reader.h"

#include <errno.h>
#include <wakelings/async.h>

// Moves the first line out of the pending bytes, if it is complete: if it has its '\n', or no more
// will come. Sets `reader->error` if it is too long, complete or not.
static WkOption(ChatLine) take_line(ChatReader *reader, bool input_has_ended) {
    wk_todo();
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
