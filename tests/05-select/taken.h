// A record of the items that an exercise has handed to the test, and when.
#ifndef TESTS_TAKEN_H
#define TESTS_TAKEN_H

#include <lab/lab.h>
#include <stdio.h>

// Every sleep here has a thread, and chapter 3 has tested those. A few schedules are enough.
#define FEW .schedules = 3

// Reads like "1@30 4@50": item 1 came at 30 ms, and item 4 at 50.
static char taken[512];

static inline void take(int item) {
    const size_t used = strlen(taken);
    snprintf(taken + used, sizeof taken - used, "%s%d@%d", used > 0 ? " " : "", item,
             (int)lab_now_ms());
}

#endif
