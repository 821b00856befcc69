// Waits for half a second, and counts the polls that it takes.
#include "01-poll/stopwatch.h"
#include "03-waker/block-on.h"
#include "03-waker/sleep.h"
#include <stdio.h>

typedef struct {
    WkFuture future;
    ToySleep sleep;
    int output; // how many times it was polled
} Tally;

static WkPoll tally_poll(Tally *self, WkContext *cx) {
    self->output++;
    return wk_poll(&self->sleep.future, cx);
}

static void tally_drop(Tally *self) {
    wk_drop(&self->sleep.future);
}

WK_FUTURE(Tally, .poll = tally_poll, .drop = tally_drop);

int main(void) {
    const long start = toy_elapsed_ms();
    const int polls = toy_block_on(WK_NEW(Tally, .sleep = toy_sleep(500)));
    printf("%ld ms, %d polls\n", toy_elapsed_ms() - start, polls);
}
