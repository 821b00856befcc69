#include <wakelings/clock.h>

#include <time.h>

WkInstant wk_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (WkInstant){(uint64_t)now.tv_sec * WK_NANOS_PER_SECOND + (uint64_t)now.tv_nsec};
}
