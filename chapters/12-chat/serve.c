#include "12-chat/serve.h"
#include "12-chat/client.h"

#include <stdio.h>
#include <wakelings/select.h>
#include <wakelings/task.h>

// Gives a new connection a seat and a task.
static void admit(ChatServer *self, WkIo io) {
    self->last_error = 0;
    wk_tcp_nodelay(&io); // Without it, a line may be a little late; no worse.
    wk_spawn_detached(chat_client(io, chat_seat_new(&self->room), self->patience));
}

// Reports a failed accept, once for each run of them.
static void complain(ChatServer *self, int error) {
    if (error != self->last_error) printf("cannot accept for now: %s\n", wk_io_error_text(error));
    self->last_error = error;
}

static void server_cleanup(ChatServer *self) {
    wk_drop(&self->stop.future);
    wk_listener_close(&self->listener);
    chat_room_close(&self->room);
}

ASYNC(ChatServer, .cleanup = server_cleanup) {
    self->room = chat_room_open();
    for (;;) {
        SELECT_BIASED(self->select)
        ON_LENT(self->stop) {
            break;
        }
        ON(self->accept, wk_accept(&self->listener)) {
            if (self->accept.output.error == 0) {
                admit(self, self->accept.output.io);
            } else {
                complain(self, self->accept.output.error);
                AWAIT(self->pause, wk_sleep(wk_millis(CHAT_RETRY_MS)));
            }
        }
        END_SELECT
    }
    wk_listener_close(&self->listener);
    AWAIT(self->clear, chat_room_clear(&self->room));
}
END_ASYNC

ChatServer chat_serve(WkListener listener, WkDuration patience, WkBox(WkUnit) stop) {
    return WK_NEW(ChatServer, .listener = listener, .patience = patience, .stop = stop);
}
