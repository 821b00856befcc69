// How a lock gains an owner, and loses it.
//
// The owner raises its flag and then reads `owner`; a newcomer clears `owner` and then reads the
// flag. One of them must see the other's write, which ordinarily takes a costly barrier on both
// sides. Linux's membarrier lets the newcomer pay for both, by running a barrier on every core
// that the process is using. Where there is no such call, a lock never gains an owner.
#include <wakelings/lock.h>

#include <time.h>

// Deposing an owner costs about as much as this many turns of the mutex, so a short-lived lock
// that passes between threads is better off without one.
enum { STREAK_TO_OWN = 128 };

_Thread_local char wk_lock_thread;

static bool can_depose;

#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>

// From <linux/membarrier.h>, which not every C library ships.
enum { BARRIER_RUN = 1 << 3, BARRIER_REGISTER = 1 << 4 };

// Before main, because registering takes milliseconds once there is a second thread.
__attribute__((constructor)) static void register_for_barriers(void) {
    can_depose = syscall(SYS_membarrier, BARRIER_REGISTER, 0, 0) == 0;
}

static void barrier_on_every_core(void) {
    syscall(SYS_membarrier, BARRIER_RUN, 0, 0);
}
#else
static void barrier_on_every_core(void) {}
#endif

static void depose_owner(WkLock *lock) {
    __atomic_store_n(&lock->owner, NULL, __ATOMIC_SEQ_CST);
    barrier_on_every_core();
    // An owner that is still inside has probably lost its core, so sleep rather than spin.
    while (__atomic_load_n(&lock->owner_is_inside, __ATOMIC_ACQUIRE)) {
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    }
    lock->is_shared = true;
}

void wk_lock_mutex(WkLock *lock) {
    pthread_mutex_lock(&lock->mutex);
    if (__atomic_load_n(&lock->owner, __ATOMIC_RELAXED)) depose_owner(lock);
    lock->holds_mutex = true;
}

static bool has_earned_ownership(WkLock *lock) {
    if (lock->is_shared || !can_depose) return false;
    if (lock->latest != &wk_lock_thread) lock->streak = 0;
    lock->latest = &wk_lock_thread;
    return ++lock->streak == STREAK_TO_OWN;
}

void wk_unlock_mutex(WkLock *lock) {
    lock->holds_mutex = false;
    if (has_earned_ownership(lock)) {
        __atomic_store_n(&lock->owner, &wk_lock_thread, __ATOMIC_RELAXED);
    }
    pthread_mutex_unlock(&lock->mutex);
}
