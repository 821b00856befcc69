// Chapter 1's state machine, as an async function.
#include "01-poll/numbers.h"
#include "02-block-on/spin-on.h"

#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    int key;
    ToyLoad load;
    ToyTransform transform;
    int output;
} Flow;

ASYNC(Flow) {
    AWAIT(self->load, toy_load(self->key));
    AWAIT(self->transform, toy_transform(self->load.output));
    RETURN(self->transform.output);
}
END_ASYNC

static Flow flow(int key) {
    return WK_NEW(Flow, .key = key);
}

int main(void) {
    printf("%d\n", toy_spin_on(flow(4)));
    return 0;
}
