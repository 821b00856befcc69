// A future that owns memory while it works, and hands it over when it finishes.
#ifndef TOY_DOWNLOAD_H
#define TOY_DOWNLOAD_H

#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    const char *source; // borrowed
    char *buffer;       // the future's own, while it is not null
    size_t copied;
    char *output; // whoever sees Ready owns this, and frees it with wk_free
} ToyDownload;

// Gives a copy of the string `source`, on the heap. Each poll copies one byte, and the poll that
// copies the closing '\0' answers Ready. `source` must outlive the future.
ToyDownload toy_download(const char *source);

#endif
