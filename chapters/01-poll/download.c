#include "01-poll/download.h"

#include <string.h>
#include <wakelings/memory.h>

static WkPoll download_poll(ToyDownload *self, WkContext *cx) {
    (void)cx;
    if (self->buffer == NULL) self->buffer = wk_alloc(strlen(self->source) + 1);
    const char byte = self->source[self->copied];
    self->buffer[self->copied++] = byte;
    if (byte != '\0') return WK_PENDING;

    self->output = self->buffer;
    self->buffer = NULL; // it has a new owner, so the drop must not free it
    return WK_READY;
}

static void download_drop(ToyDownload *self) {
    wk_free(self->buffer);
}

static void download_discard(ToyDownload *self) {
    wk_free(self->output);
}

WK_FUTURE(ToyDownload, .poll = download_poll, .drop = download_drop, .discard = download_discard);

ToyDownload toy_download(const char *source) {
    return WK_NEW(ToyDownload, .source = source);
}
