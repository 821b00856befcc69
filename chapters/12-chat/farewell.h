// Why a client goes, and how it is told.
#ifndef CHAT_FAREWELL_H
#define CHAT_FAREWELL_H

#include <wakelings/box.h>
#include <wakelings/io_buffer.h>

typedef enum {
    CHAT_STAYING,
    CHAT_GONE,     // it has hung up, or its connection has failed
    CHAT_CLOSING,  // the server is stopping
    CHAT_IDLE,     // it has said nothing for too long
    CHAT_TOO_LONG, // it has sent a line past the limit
    CHAT_TOO_SLOW, // it does not read what it is sent
} ChatFate;

// The longest that a farewell takes.
enum { CHAT_FAREWELL_MS = 1000 };

// Prints the reason on stdout if the client is at fault. Then sends it the rest of its outbox and
// the reason, as far as it will listen. The caller closes `io` afterwards.
WkBox(WkUnit) chat_farewell(const WkIo *io, WkBuffer *outbox, unsigned long number, ChatFate fate);

#endif
