// What it costs to wait by spinning. The figures differ from run to run, so they go to stderr.
#include "01-poll/timer.h"
#include "02-block-on/spin-on.h"

#include <stdio.h>
#include <time.h>

int main(void) {
    const int polls = toy_spin_on(toy_timer(500));
    const long busy_ms = (long)(clock() / (CLOCKS_PER_SEC / 1000));
    fprintf(stderr, "waited 500 ms: %d polls, %ld ms of processor time\n", polls, busy_ms);
    puts(polls > 2 ? "every poll but the last was wasted" : "hardly a poll was wasted");
    return 0;
}
