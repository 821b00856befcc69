#include "03-waker/thread.h"

#include <string.h>
#include <time.h>
#include <wakelings/fault.h>

void toy_check_start(int error) {
    if (error != 0) wk_fault("cannot start a thread: %s", strerror(error));
}

void toy_cond_init(pthread_cond_t *cond) {
    // By default a timed wait goes by the wall clock, which jumps when someone sets the date.
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(cond, &attributes);
    pthread_condattr_destroy(&attributes);
}

void toy_cond_wait_until(pthread_cond_t *changed, pthread_mutex_t *mutex, WkInstant deadline) {
    const struct timespec until = {.tv_sec = (time_t)(deadline.nanos / WK_NANOS_PER_SECOND),
                                   .tv_nsec = (long)(deadline.nanos % WK_NANOS_PER_SECOND)};
    pthread_cond_timedwait(changed, mutex, &until);
}

bool toy_has_passed(WkInstant deadline) {
    return wk_now().nanos >= deadline.nanos;
}
