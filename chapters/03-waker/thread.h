// The dull parts of pthreads.
#ifndef TOY_THREAD_H
#define TOY_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <wakelings/clock.h>

// Calls `void *body(void *argument)` on a new thread, and has its pthread_t as value. The caller
// must join or detach it. It is a macro so that timelines can name the thread after its body.
#define toy_thread_start(body, argument)                                    \
    __extension__({                                                         \
        pthread_t toy_thread;                                               \
        toy_check_start(pthread_create(&toy_thread, NULL, body, argument)); \
        toy_thread;                                                         \
    })

// Faults if pthread_create returned an error.
void toy_check_start(int error);

// Initialises a condition variable for toy_cond_wait_until.
void toy_cond_init(pthread_cond_t *cond);

// Like pthread_cond_wait, but returns at `deadline` at the latest. It too may return for no reason.
void toy_cond_wait_until(pthread_cond_t *changed, pthread_mutex_t *mutex, WkInstant deadline);

// True from `deadline` on.
bool toy_has_passed(WkInstant deadline);

#endif
