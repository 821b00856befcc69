// A download that can be cancelled
//
// Write the three functions. The first poll allocates a buffer with wk_alloc. Each poll copies one
// byte of the source into it, and the poll that copies the '\0' answers Ready, with the buffer as
// the output. Whenever the future is dropped, nothing may leak, and a finished output must survive.
// The discard frees an output that nobody took. See chapters/01-poll/download.h.
//
// Read:   book/01-poll.md#whose-output
// Check:  ./learn check 01-poll/download

#include "01-poll/download.h"

#include <string.h>
#include <wakelings/memory.h>

static WkPoll download_poll(ToyDownload *self, WkContext *cx) {
    wk_todo();
}

static void download_drop(ToyDownload *self) {
    wk_todo();
}

static void download_discard(ToyDownload *self) {
    wk_todo();
}

WK_FUTURE(ToyDownload, .poll = download_poll, .drop = download_drop, .discard = download_discard);

ToyDownload toy_download(const char *source) {
    return WK_NEW(ToyDownload, .source = source);
}
