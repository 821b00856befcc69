#include "11-streams/upload.h"

#include <wakelings/io_whole.h>
#include <wakelings/select.h>
#include <wakelings/sleep.h>

typedef struct {
    WkFuture future;
    const WkIo *io;
    const char *text;
    int *ticks;
    WkSelect select;
    WkWriteAll write;
    WkSleep tick;
    int output;
} Upload;

static void upload_cleanup(Upload *self) {
    wk_drop(&self->write.future);
}

ASYNC(Upload, .cleanup = upload_cleanup) {
    self->write = wk_write_all(self->io, self->text, strlen(self->text));
    for (;;) {
        SELECT(self->select)
        ON_LENT(self->write) {
            RETURN(self->write.output.error);
        }
        ON(self->tick, wk_sleep(wk_millis(UPLOAD_TICK_MS))) {
            ++*self->ticks;
        }
        END_SELECT
    }
}
END_ASYNC

WkBox(int) upload(const WkIo *io, const char *text, int *ticks) {
    return wk_box(int, WK_NEW(Upload, .io = io, .text = text, .ticks = ticks));
}
