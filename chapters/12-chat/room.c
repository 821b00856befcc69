#include "12-chat/room.h"

#include <wakelings/async.h>

ChatRoom chat_room_open(void) {
    WkBroadcast(ChatLine) lines = wk_broadcast(ChatLine, CHAT_ROOM_LINES);
    WkWatch(int) open = wk_watch(int, 0);
    wk_broadcast_receiver_drop(&lines.receiver);
    wk_watch_receiver_drop(&open.receiver);
    return (ChatRoom){.lines = lines.sender, .open = open.sender};
}

ChatSeat chat_seat_new(ChatRoom *room) {
    return (ChatSeat){.number = ++room->seats,
                      .mouth = wk_broadcast_sender_clone(&room->lines),
                      .ears = wk_broadcast_subscribe(&room->lines),
                      .closing = wk_watch_subscribe(&room->open)};
}

void chat_say(ChatSeat *seat, ChatLine line) {
    line.speaker = seat->number;
    (void)wk_broadcast_send(&seat->mouth, line); // It cannot fail: this seat is listening.
}

void chat_seat_free(ChatSeat *seat) {
    wk_watch_receiver_drop(&seat->closing);
    wk_broadcast_receiver_drop(&seat->ears);
    wk_broadcast_sender_drop(&seat->mouth);
}

void chat_room_close(ChatRoom *room) {
    wk_watch_sender_drop(&room->open);
    wk_broadcast_sender_drop(&room->lines);
}

static void clear_cleanup(ChatClearRoom *self) {
    wk_broadcast_receiver_drop(&self->ears);
}

// Every seat holds a sender, so the channel closes when the last of them is freed.
ASYNC(ChatClearRoom, .cleanup = clear_cleanup) {
    self->ears = wk_broadcast_subscribe(&self->room->lines);
    chat_room_close(self->room);
    do {
        AWAIT(self->hear, wk_broadcast_recv(&self->ears));
        wk_discard(&self->hear.future);
    } while (self->hear.output.status != WK_CHANNEL_CLOSED);
}
END_ASYNC

ChatClearRoom chat_room_clear(ChatRoom *room) {
    return WK_NEW(ChatClearRoom, .room = room);
}
