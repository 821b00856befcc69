// The dull parts of pthreads.
#ifndef TOY_THREAD_H
#define TOY_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <wakelings/clock.h>

// Calls `body(argument)` on a new thread, which the caller must join or detach. Faults if the
// system has no thread to give.
pthread_t toy_thread_start(void *(*body)(void *argument), void *argument);

// Initialises a condition variable for toy_cond_wait_until.
void toy_cond_init(pthread_cond_t *cond);

// Like pthread_cond_wait, but returns at `deadline` at the latest. It too may return for no reason.
void toy_cond_wait_until(pthread_cond_t *cond, pthread_mutex_t *lock, WkInstant deadline);

// True from `deadline` on.
bool toy_has_passed(WkInstant deadline);

#endif
