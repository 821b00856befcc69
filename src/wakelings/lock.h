// The lock inside every channel: a pthread mutex that costs almost nothing while only one thread
// uses it. It blocks the thread, so hold it for a few lines, and never across a wake, a waker's
// drop, a destructor or an await. Between tasks use <wakelings/mutex.h>.
//
// A thread that takes the mutex many times in a row becomes the lock's owner, and from then on
// enters by raising a flag, with no atomic read-modify-write. The first other thread to come takes
// the privilege away for good; lock.c shows how.
#ifndef WAKELINGS_LOCK_H
#define WAKELINGS_LOCK_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

// Set up with WK_LOCK_INIT. It needs no clean-up, and may move until it is first taken.
typedef struct {
    const void *owner;    // Atomic. The thread that may skip the mutex, or NULL.
    bool owner_is_inside; // Atomic. Written by the owner alone.

    // Guarded by the lock itself.
    bool holds_mutex;   // How the holder came in.
    bool is_shared;     // It has lost an owner, and will not get another.
    uint16_t streak;    // How many times in a row...
    const void *latest; // ...this thread has taken the mutex.
    pthread_mutex_t mutex;
} WkLock;

#define WK_LOCK_INIT \
    { .mutex = PTHREAD_MUTEX_INITIALIZER }

// The address of this variable names the calling thread.
extern _Thread_local char wk_lock_thread;

void wk_lock_mutex(WkLock *lock);
void wk_unlock_mutex(WkLock *lock);

static inline void wk_lock_leave_as_owner(WkLock *lock) {
    __atomic_store_n(&lock->owner_is_inside, false, __ATOMIC_RELEASE);
}

static inline bool wk_lock_enter_as_owner(WkLock *lock) {
    if (__atomic_load_n(&lock->owner, __ATOMIC_RELAXED) != &wk_lock_thread) return false;
    __atomic_store_n(&lock->owner_is_inside, true, __ATOMIC_RELAXED);
    // Look again: another thread may have deposed us, and found the flag still down, since the
    // first look. This fence binds only the compiler; the other thread deals with the processor.
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (__atomic_load_n(&lock->owner, __ATOMIC_ACQUIRE) == &wk_lock_thread) return true;
    wk_lock_leave_as_owner(lock);
    return false;
}

#ifdef WK_LAB
// The lab models the mutex, and names the caller's line in its timelines.
#define wk_lock(lock) ((void)pthread_mutex_lock(&(lock)->mutex))
#define wk_unlock(lock) ((void)pthread_mutex_unlock(&(lock)->mutex))
#else
// Any thread. The lock is not recursive.
static inline void wk_lock(WkLock *lock) {
    if (__builtin_expect(!wk_lock_enter_as_owner(lock), false)) wk_lock_mutex(lock);
}

static inline void wk_unlock(WkLock *lock) {
    if (__builtin_expect(lock->holds_mutex, false)) {
        wk_unlock_mutex(lock);
    } else {
        wk_lock_leave_as_owner(lock);
    }
}
#endif

#endif
