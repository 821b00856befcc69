// Virtual time, as the C library's clocks show it.
#ifndef LAB_MODEL_CLOCK_H
#define LAB_MODEL_CLOCK_H

#include <stdint.h>
#include <time.h>
#include <wakelings/trace.h>

// The virtual time at which `clock` will show `time`, or LAB_NEVER if that is too far off.
int64_t lab_instant(clockid_t clock, const struct timespec *time, WkPlace place);

// The virtual time when `duration` has passed, likewise.
int64_t lab_instant_after(const struct timespec *duration, WkPlace place);

#endif
