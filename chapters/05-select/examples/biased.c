// Four branches that are always ready, polled from the top.
#include "01-poll/ready.h"
#include "05-select/run.h"

#include <stdio.h>
#include <wakelings/select.h>

typedef struct {
    WkFuture future;
    int count;
    WkSelect select;
    ToyReady a, b, c, d;
} Count;

static void step(Count *self, const ToyReady *winner) {
    printf("count %d, by branch %d\n", ++self->count, winner->output);
}

ASYNC(Count) {
    for (;;) {
        SELECT_BIASED(self->select)
        ON(self->a, toy_ready(1), IF(self->count < 1)) step(self, &self->a);
        ON(self->b, toy_ready(2), IF(self->count < 2)) step(self, &self->b);
        ON(self->c, toy_ready(3), IF(self->count < 3)) step(self, &self->c);
        ON(self->d, toy_ready(4), IF(self->count < 4)) step(self, &self->d);
        ELSE break;
        END_SELECT
    }
}
END_ASYNC

int main(void) {
    toy_run(WK_NEW(Count));
    return 0;
}
