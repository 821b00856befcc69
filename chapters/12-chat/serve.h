// The chat server's own task.
#ifndef CHAT_SERVE_H
#define CHAT_SERVE_H

#include "12-chat/room.h"

#include <wakelings/box.h>
#include <wakelings/io_net.h>
#include <wakelings/select_engine.h>
#include <wakelings/sleep.h>

// How long to wait after a failed accept.
enum { CHAT_RETRY_MS = 100 };

typedef struct {
    WkFuture future;
    WkListener listener;
    WkDuration patience;
    WkBox(WkUnit) stop;
    ChatRoom room;
    int last_error;

    WkSelect select;
    WkAccept accept;
    WkSleep pause;
    ChatClearRoom clear;
    WkUnit output;
} ChatServer;

// Spawns a chat_client for each connection until `stop` is ready. Then it closes the listener, and
// is ready once every client has gone. It takes the listener and `stop`.
ChatServer chat_serve(WkListener listener, WkDuration patience, WkBox(WkUnit) stop);

#endif
