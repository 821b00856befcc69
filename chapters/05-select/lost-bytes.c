#include "05-select/lost-bytes.h"

#include <wakelings/select.h>

// What has been read of the next message. It outlives any one read.
typedef struct {
    ToyMessage message;
    int filled;
} Inbox;

typedef struct {
    WkFuture future;
    ToyTicks *wire;
    Inbox *inbox;
    WkNext(int) next;
    struct {
        bool whole; // false if the wire ended first
        ToyMessage message;
    } output;
} ReadMessage;

ASYNC(ReadMessage) {
    while (self->inbox->filled < TOY_MESSAGE_BYTES) {
        AWAIT(self->next, wk_next(self->wire));
        if (!self->next.output.some) RETURN();
        self->inbox->message.bytes[self->inbox->filled++] = self->next.output.value;
    }
    self->output.message = self->inbox->message;
    self->inbox->filled = 0;
    self->output.whole = true;
}
END_ASYNC

typedef struct {
    WkFuture future;
    ToyTicks *wire;
    long patience_ms;
    void (*deliver)(ToyMessage message);
    Inbox inbox;
    WkSelect select;
    ReadMessage read;
    ToySleep patience;
    int output;
} Receive;

ASYNC(Receive) {
    for (;;) {
        SELECT(self->select)
        ON(self->read, WK_NEW(ReadMessage, .wire = self->wire, .inbox = &self->inbox)) {
            if (!self->read.output.whole) break;
            self->deliver(self->read.output.message);
        }
        ON(self->patience, toy_sleep(self->patience_ms)) {
            self->output++;
        }
        END_SELECT
    }
}
END_ASYNC

WkBox(int) toy_receive(ToyTicks *wire, long patience_ms, void (*deliver)(ToyMessage message)) {
    return wk_box(int,
                  WK_NEW(Receive, .wire = wire, .patience_ms = patience_ms, .deliver = deliver));
}
