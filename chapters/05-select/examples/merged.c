// A step that is not safe to cancel: in a select loop, and then in a merge.
#include "05-select/run.h"
#include "05-select/ticks.h"

#include <stdio.h>
#include <wakelings/merge.h>
#include <wakelings/select.h>
#include <wakelings/unfold.h>

// Takes a page from a file, and then spends 50 ms sending it.
typedef struct {
    WkFuture future;
    ToyTicks *file;
    WkNext(int) page;
    ToySleep send;
    WkOption(int) output;
} Forward;

ASYNC(Forward) {
    AWAIT(self->page, wk_next(self->file));
    AWAIT(self->send, toy_sleep(50));
    RETURN(self->page.output);
}
END_ASYNC

static Forward forward(ToyTicks *file) {
    return WK_NEW(Forward, .file = file);
}

static void close_file(ToyTicks *file) {
    wk_stream_drop(file);
}

WK_UNFOLD(Pages, int, ToyTicks, forward, close_file);
WK_MERGE(Events, Pages, ToyTicks);

enum { FIRST_PING = 100 };

static ToyTicks file(void) {
    return toy_ticks(1, 4, 0);
}

static ToyTicks pings(void) {
    return toy_ticks(FIRST_PING, 2, 70);
}

static void show(int event) {
    if (event >= FIRST_PING) {
        printf(" ping");
    } else {
        printf(" page-%d", event);
    }
}

typedef struct {
    WkFuture future;
    ToyTicks file, pings;
    WkSelect select;
    Forward forward;
    WkNext(int) next;
    Events events;
} Relay;

static void relay_cleanup(Relay *self) {
    wk_stream_drop(&self->file);
    wk_stream_drop(&self->pings);
    wk_stream_drop(&self->events);
}

ASYNC(Relay, .cleanup = relay_cleanup) {
    printf("select:");
    for (;;) {
        SELECT(self->select)
        ON(self->forward, forward(&self->file), MATCH(self->forward.output.some)) {
            show(self->forward.output.value);
        }
        ON(self->next, wk_next(&self->pings), MATCH(self->next.output.some)) {
            show(self->next.output.value);
        }
        ELSE break;
        END_SELECT
    }

    printf("\nmerge: ");
    self->events = wk_merge(Events, wk_unfold(Pages, file()), pings());
    for (;;) {
        AWAIT(self->next, wk_next(&self->events));
        if (!self->next.output.some) break;
        show(self->next.output.value);
    }
    puts("");
}
END_ASYNC

int main(void) {
    toy_run(WK_NEW(Relay, .file = file(), .pings = pings()));
    return 0;
}
