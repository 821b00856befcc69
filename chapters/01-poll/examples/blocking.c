// Breakfast with blocking calls: the waits add up.
#include "01-poll/stopwatch.h"

#include <stdio.h>

static void make(const char *dish, long ms) {
    printf("%3ld ms  start the %s\n", toy_elapsed_ms(), dish);
    toy_nap(ms);
    printf("%3ld ms  the %s is ready\n", toy_elapsed_ms(), dish);
}

int main(void) {
    make("tea", 300);
    make("toast", 200);
    return 0;
}
