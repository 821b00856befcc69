// The smallest chat: two clients' tasks, and one line that passes between them.
#include "12-chat/client.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/task.h>

static WkIo ada, bob;

static void seat(ChatRoom *room, WkIo *guest) {
    WkIo ours;
    if (wk_socket_pair(&ours, guest) != 0) wk_fault("could not open a socket pair");
    wk_spawn_detached(chat_client(ours, chat_seat_new(room), WK_FOREVER));
}

typedef struct {
    WkFuture future;
    ChatRoom *room;
    char text[8];
    WkRead read;
    WkUnit output;
} Guests;

ASYNC(Guests) {
    seat(self->room, &bob);
    seat(self->room, &ada);
    ada.kind->write(ada.fd, "hello\n", 6);
    AWAIT(self->read, wk_read(&bob, self->text, sizeof self->text - 1));
    printf("bob hears: %s", self->text);
}
END_ASYNC

int main(void) {
    ChatRoom room = chat_room_open();
    Guests guests = WK_NEW(Guests, .room = &room);
    wk_run(&guests.future);
    chat_room_close(&room);
    wk_io_close(&ada);
    wk_io_close(&bob);
}
