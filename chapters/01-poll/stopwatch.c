#include "01-poll/stopwatch.h"

#include <stdbool.h>
#include <time.h>

long toy_elapsed_ms(void) {
    static struct timespec start;
    static bool started;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (!started) {
        start = now;
        started = true;
    }
    const long long ns = (now.tv_sec - start.tv_sec) * 1000000000LL + now.tv_nsec - start.tv_nsec;
    return (long)(ns / 10000000 * 10);
}

void toy_nap(long ms) {
    const struct timespec length = {.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000};
    nanosleep(&length, NULL);
}
