// What runs, and what does not, when an async function is dropped midway.
#include "01-poll/numbers.h"

#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    ToyLoad load;
} Visit;

static void leave(Visit *self) {
    (void)self;
    puts("clean-up");
}

ASYNC(Visit, .cleanup = leave) {
    puts("before the await");
    AWAIT(self->load, toy_load(1));
    puts("after the await");
}
END_ASYNC

int main(void) {
    WkContext cx = {.waker = wk_noop_waker()};
    Visit visit = WK_NEW(Visit);
    wk_poll(&visit.future, &cx);
    wk_drop(&visit.future);
    return 0;
}
