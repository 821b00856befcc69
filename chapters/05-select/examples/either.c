// The next item of either of two streams, eight times over.
#include "05-select/run.h"

#include <stdio.h>
#include <wakelings/iter.h>
#include <wakelings/select.h>

static const int low[] = {1, 2, 3};
static const int high[] = {4, 5, 6};

typedef struct {
    WkFuture future;
    int trial;
    WkIter(int) lows, highs;
    WkSelect select;
    WkNext(int) low, high;
} Either;

ASYNC(Either) {
    for (; self->trial < 8; self->trial++) {
        self->lows = wk_iter(int, low, 3);
        self->highs = wk_iter(int, high, 3);
        SELECT(self->select)
        ON(self->low, wk_next(&self->lows)) {
            printf("[%d]", self->low.output.value);
        }
        ON(self->high, wk_next(&self->highs)) {
            printf("[%d]", self->high.output.value);
        }
        END_SELECT
        wk_stream_drop(&self->lows);
        wk_stream_drop(&self->highs);
    }
    puts("");
}
END_ASYNC

int main(void) {
    toy_run(WK_NEW(Either));
    return 0;
}
