// The tests of the four exercises, and then those of the parts that they leave in place.
#include "../09-locks/mutex.c"     // NOLINT(bugprone-suspicious-include)
#include "../09-locks/notify.c"    // NOLINT(bugprone-suspicious-include)
#include "../09-locks/rwlock.c"    // NOLINT(bugprone-suspicious-include)
#include "../09-locks/semaphore.c" // NOLINT(bugprone-suspicious-include)

#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/task.h>
#include <wakelings/yield.h>

TEST(a_permit_is_released_once_and_one_that_nobody_takes_is_released_too) {
    WkSemaphore seats = WK_SEMAPHORE_INIT(2);
    WkPermit permit = wk_try_acquire(&seats, 1);
    wk_permit_release(&permit);
    wk_permit_release(&permit);
    WkAcquire request = wk_acquire(&seats, 2);
    lab_run(&request.future);
    wk_discard(&request.future);
    EXPECT_FREE(&seats, 2);
}

TEST(a_closed_semaphore_refuses_a_try_and_takes_back_what_was_held) {
    WkSemaphore seats = WK_SEMAPHORE_INIT(2);
    const WkPermit held = wk_try_acquire(&seats, 1);
    wk_semaphore_close(&seats);
    EXPECT(!wk_permit_is_held(wk_try_acquire(&seats, 1)), "a closed semaphore gave out a permit");
    release(held);
    EXPECT_FREE(&seats, 2);
}

TEST(too_many_permits_are_a_fault) {
    WkSemaphore seats = WK_SEMAPHORE_INIT(WK_PERMITS_MAX);
    EXPECT_FAULT("WK_PERMITS_MAX");
    wk_semaphore_add(&seats, 1);
}

TEST(downgrading_a_reader_is_a_fault) {
    WkRwLock lock = WK_RWLOCK_INIT;
    WkPermit hold = wk_rwlock_try_read(&lock);
    EXPECT_FAULT("writer");
    wk_rwlock_downgrade(&hold);
}

TEST(a_notification_wakes_the_latest_waker) {
    WkNotify bell = WK_NOTIFY_INIT;
    Wait wait;
    begin(&wait, "old", wk_notified(&bell));
    const LabWaker *old = wait.task;
    wait.task = lab_waker("latest");
    expect_asleep(&wait);
    wk_notify_one(&bell);
    EXPECT_EQ(old->wakes, 0, "the number of wakes of the old waker");
    expect_over(&wait, "stale-waker");
}

typedef struct {
    WkFuture future;
    Counter *counter;
    WkAcquire lock;
    WkYield yield;
    WkJoinHandle(int) handle;
    int output;
} Updater, Aborter;

static void unlock(Updater *self) {
    wk_permit_release(&self->lock.output);
}

ASYNC(Updater, .cleanup = unlock) {
    AWAIT(self->lock, wk_mutex_lock(&self->counter->mutex));
    self->counter->count = 1;
    AWAIT(self->yield, wk_yield());
    self->counter->count = 2;
}
END_ASYNC

ASYNC(Aborter, .cleanup = unlock) {
    self->handle = wk_spawn(int, WK_NEW(Updater, .counter = self->counter));
    while (self->counter->count == 0) AWAIT(self->yield, wk_yield());
    wk_abort(&self->handle);
    wk_drop(&self->handle.future);
    AWAIT(self->lock, wk_mutex_lock(&self->counter->mutex));
    RETURN(self->counter->count);
}
END_ASYNC

TEST(aborting_a_holder_releases_the_mutex_on_a_half_made_update) {
    Counter counter = {.mutex = WK_MUTEX_INIT};
    Aborter aborter = WK_NEW(Aborter, .counter = &counter);
    wk_run(&aborter.future);
    EXPECT_EQ(aborter.output, 1, "the count that the next holder sees");
}
