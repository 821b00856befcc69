#include "02-block-on/total.h"

#include "01-poll/numbers.h"

#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    int last_key;
    int key;
    int sum;
    ToyLoad load;
    int output;
} Total;

ASYNC(Total) {
    for (self->key = 1; self->key <= self->last_key; self->key++) {
        AWAIT(self->load, toy_load(self->key));
        self->sum += self->load.output;
    }
    RETURN(self->sum);
}
END_ASYNC

WkBox(int) toy_total(int last_key) {
    return wk_box(int, WK_NEW(Total, .last_key = last_key));
}
