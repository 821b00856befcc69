// A mutex from a semaphore
//
// A WkMutex holds a semaphore, which WK_MUTEX_INIT gives one permit. Write wk_mutex_lock, which
// does nothing until it is polled, and wk_mutex_try_lock, which never waits and never pushes in.
// Whoever holds the resulting WkPermit holds the mutex.
//
// Read:   book/09-locks.md#two-locks-for-the-price-of-one
// Check:  ./learn check 09-locks/mutex

#include <wakelings/mutex.h>

WkAcquire wk_mutex_lock(WkMutex *mutex) {
    wk_todo();
}

WkPermit wk_mutex_try_lock(WkMutex *mutex) {
    wk_todo();
}
