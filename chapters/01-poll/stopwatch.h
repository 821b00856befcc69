// Time, for examples.
#ifndef TOY_STOPWATCH_H
#define TOY_STOPWATCH_H

// Milliseconds since the first call, rounded down to a multiple of ten so that outputs are tidy.
long toy_elapsed_ms(void);

// Blocks the calling thread for `ms` milliseconds.
void toy_nap(long ms);

#endif
