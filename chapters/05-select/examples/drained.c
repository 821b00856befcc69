// Two streams, drained by one select loop.
#include "01-poll/stopwatch.h"
#include "05-select/drain.h"
#include "05-select/run.h"

#include <stdio.h>

static void show(int item) {
    printf("%3ld ms  %d\n", toy_elapsed_ms(), item);
}

int main(void) {
    toy_elapsed_ms();
    ToyTicks quick = toy_ticks(1, 3, 100);
    ToyTicks slow = toy_ticks(4, 3, 170);
    toy_run(toy_drain(&quick, &slow, show));
    wk_stream_drop(&quick);
    wk_stream_drop(&slow);
    return 0;
}
