// One future made of two, polled until it is ready.
#include "01-poll/flow.h"

#include <stdio.h>

int main(void) {
    WkContext cx = {.waker = wk_noop_waker()};
    ToyFlow flow = toy_flow(4);
    int polls = 1;
    while (wk_poll(&flow.future, &cx) == WK_PENDING) polls++;
    wk_drop(&flow.future);
    printf("%d, after %d polls\n", flow.output, polls);
    return 0;
}
