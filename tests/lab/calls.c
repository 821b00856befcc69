// The less common calls that the lab models each do what the system's would. A call that it does
// not model gets no verdict.
#define LAB_DEFAULTS .fixed_calendar = true, .no_spurious_wakeups = true,

#include "threads.h"

#include <errno.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/time.h>
#include <unistd.h>

static int destroyed;
static pthread_key_t key;

static void count_destruction(void *value) {
    destroyed += *(const int *)value;
}

THREAD(keep_under_the_key, int, value) {
    EXPECT(pthread_getspecific(key) == NULL, "a new thread starts with a value under the key");
    pthread_setspecific(key, value);
    EXPECT(pthread_getspecific(key) == value, "the key does not give back what was put there");
}

TEST(each_thread_has_its_own_value_under_a_key) {
    int mains = 1, others = 10;
    destroyed = 0;
    pthread_key_create(&key, count_destruction);
    pthread_setspecific(key, &mains);
    pthread_join(START(keep_under_the_key, &others), NULL);
    EXPECT(pthread_getspecific(key) == &mains, "another thread has changed main's value");
    pthread_key_delete(key);
    EXPECT_EQ(destroyed, others, "the sum of the values that were destroyed");
}

TEST(a_deleted_key, .fails_as = "lock-misuse", .saying = "had been deleted") {
    pthread_key_create(&key, NULL);
    pthread_key_delete(key);
    (void)pthread_getspecific(key);
}

THREAD(nap_and_only_then_end, int, naps) {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    nap_ms(10);
    ++*naps;
    pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
    pthread_testcancel();
    ++*naps;
}

TEST(a_thread_may_put_its_cancellation_off) {
    int naps = 0;
    void *result = NULL;
    const pthread_t thread = START(nap_and_only_then_end, &naps);
    pthread_cancel(thread);
    pthread_join(thread, &result);
    EXPECT(result == PTHREAD_CANCELED, "the thread was not cancelled");
    EXPECT_EQ(naps, 1, "the number of naps");
}

typedef struct {
    atomic_bool is_ready;
    int letter;
} Post;

THREAD(announce_too_soon, Post, post) {
    atomic_store(&post->is_ready, true);
    post->letter = 1;
}

// The race build needs no option, as it sees the plain write.
TEST(a_thread_may_stop_just_after_a_store, .stops_after_stores = true, .schedules = 200,
     .fails_as = IF_RACE("data-race", "wrong-answer")) {
    Post post = {0};
    const pthread_t thread = START(announce_too_soon, &post);
    if (atomic_load(&post.is_ready)) EXPECT_EQ(post.letter, 1, "the letter");
    pthread_join(thread, NULL);
}

TEST(the_calendar_clocks_agree) {
    struct timeval before;
    struct timespec after;
    gettimeofday(&before, NULL);
    nap_ms(1500);
    timespec_get(&after, TIME_UTC);
    EXPECT_EQ((after.tv_sec - before.tv_sec) * 1000 + after.tv_nsec / 1000000 -
                  before.tv_usec / 1000,
              1500, "the milliseconds between the readings");
}

TEST(other_allocations_are_counted) {
    void *aligned = NULL;
    EXPECT_EQ(posix_memalign(&aligned, 256, 10), 0, "the result of posix_memalign");
    EXPECT_EQ((uintptr_t)aligned % 256, 0, "the block's distance from a multiple of 256");
    char *start = strndup("wakelings", 4);
    EXPECT_STR(start, "wake", "the copy");
    EXPECT_EQ(lab_live_allocations(), 2, "the number of blocks");
    free(aligned);
    free(start);
}

TEST(a_line_may_outgrow_its_block) {
    char text[] = "one,three";
    FILE *stream = fmemopen(text, strlen(text), "r");
    size_t capacity = 1;
    char *field = malloc(capacity);
    EXPECT_EQ(getdelim(&field, &capacity, ',', stream), 4, "the first field's length");
    EXPECT_EQ(getdelim(&field, &capacity, ',', stream), 5, "the second field's length");
    EXPECT_STR(field, "three", "the second field");
    free(field);
    fclose(stream);
}

#define UNMODELLED(call, ...)                                                 \
    TEST(call##_is_refused, .fails_as = "unmodelled-call", .saying = #call) { \
        call(__VA_ARGS__);                                                    \
    }

UNMODELLED(pselect, 0, NULL, NULL, NULL, NULL, NULL)
UNMODELLED(setitimer, ITIMER_REAL, &(struct itimerval){0}, NULL)

// Not every C library has the rest.
#ifdef __GLIBC__
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <threads.h>

UNMODELLED(timerfd_create, CLOCK_MONOTONIC, 0)
UNMODELLED(pthread_tryjoin_np, pthread_self(), NULL)

static struct timespec after_ms(clockid_t clock, long ms) {
    struct timespec time;
    clock_gettime(clock, &time);
    const long nanoseconds = time.tv_nsec + ms * 1000000;
    return (struct timespec){time.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

typedef struct {
    pthread_spinlock_t lock;
    int count;
} Counter;

THREAD(count_under_the_lock, Counter, counter) {
    pthread_spin_lock(&counter->lock);
    const int seen = counter->count;
    nap_ms(1);
    counter->count = seen + 1;
    pthread_spin_unlock(&counter->lock);
}

TEST(a_spin_lock_keeps_other_threads_out) {
    Counter counter = {0};
    pthread_spin_init(&counter.lock, PTHREAD_PROCESS_PRIVATE);
    const pthread_t thread = START(count_under_the_lock, &counter);
    count_under_the_lock(&counter);
    pthread_join(thread, NULL);
    EXPECT_EQ(counter.count, 2, "the count");
    EXPECT_EQ(pthread_spin_trylock(&counter.lock), 0, "the result of a try on the free lock");
    EXPECT_EQ(pthread_spin_trylock(&counter.lock), EBUSY, "the result of a second try");
    pthread_spin_unlock(&counter.lock);
    pthread_spin_destroy(&counter.lock);
}

THREAD(write_for_100_ms, pthread_rwlock_t, lock) {
    pthread_rwlock_wrlock(lock);
    nap_ms(100);
    pthread_rwlock_unlock(lock);
}

TEST(a_wait_for_a_read_write_lock_may_have_a_limit) {
    pthread_rwlock_t lock;
    pthread_rwlock_init(&lock, NULL);
    const pthread_t thread = START(write_for_100_ms, &lock);
    lab_settle();
    EXPECT_EQ(pthread_rwlock_tryrdlock(&lock), EBUSY, "the result of a try beside a writer");
    struct timespec limit = after_ms(CLOCK_REALTIME, 30);
    EXPECT_EQ(pthread_rwlock_timedwrlock(&lock, &limit), ETIMEDOUT, "the result of a short wait");
    EXPECT_EQ(lab_now_ms(), 30, "the time after it");
    limit = after_ms(CLOCK_REALTIME, 500);
    EXPECT_EQ(pthread_rwlock_timedrdlock(&lock, &limit), 0, "the result of a long wait");
    EXPECT_EQ(lab_now_ms(), 100, "the time after it");
    pthread_rwlock_unlock(&lock);
    pthread_join(thread, NULL);
    pthread_rwlock_destroy(&lock);
}

TEST(a_wait_or_a_sleep_may_name_its_clock) {
    Flag flag = LOWERED;
    struct timespec limit = after_ms(CLOCK_MONOTONIC, 70);
    pthread_mutex_lock(&flag.lock);
    EXPECT_EQ(pthread_cond_clockwait(&flag.changed, &flag.lock, CLOCK_MONOTONIC, &limit), ETIMEDOUT,
              "the result of the wait");
    pthread_mutex_unlock(&flag.lock);
    EXPECT_EQ(lab_now_ms(), 70, "the time after the wait");
    limit = after_ms(CLOCK_REALTIME, 20);
    clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &limit, NULL);
    clock_nanosleep(CLOCK_MONOTONIC, 0, &(struct timespec){.tv_nsec = 5000000}, NULL);
    EXPECT_EQ(lab_now_ms(), 95, "the time after both sleeps");
}

THREAD(hold_for_100_ms, mtx_t, mutex) {
    mtx_lock(mutex);
    nap_ms(100);
    mtx_unlock(mutex);
}

TEST(the_waits_of_c11_give_its_own_results) {
    mtx_t mutex;
    cnd_t changed;
    mtx_init(&mutex, mtx_timed);
    cnd_init(&changed);
    const pthread_t thread = START(hold_for_100_ms, &mutex);
    lab_settle();
    EXPECT_EQ(mtx_trylock(&mutex), thrd_busy, "the result of a try");
    struct timespec limit = after_ms(CLOCK_REALTIME, 30);
    EXPECT_EQ(mtx_timedlock(&mutex, &limit), thrd_timedout, "the result of a short wait");
    limit = after_ms(CLOCK_REALTIME, 200);
    EXPECT_EQ(mtx_timedlock(&mutex, &limit), thrd_success, "the result of a long wait");
    EXPECT_EQ(cnd_timedwait(&changed, &mutex, &limit), thrd_timedout, "the result with no signal");
    EXPECT_EQ(lab_now_ms(), 230, "the time after all three");
    mtx_unlock(&mutex);
    pthread_join(thread, NULL);
}

THREAD(meet_and_perhaps_tidy, pthread_barrier_t, barrier) {
    if (pthread_barrier_wait(barrier) != 0) pthread_barrier_destroy(barrier);
}

TEST(a_barrier_may_be_destroyed_as_soon_as_it_has_opened) {
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, 2);
    const pthread_t thread = START(meet_and_perhaps_tidy, &barrier);
    meet_and_perhaps_tidy(&barrier);
    pthread_join(thread, NULL);
    EXPECT_EQ(pthread_barrier_init(&barrier, NULL, 0), EINVAL, "the result for no threads");
}

TEST(a_semaphore_tells_its_value) {
    sem_t semaphore;
    int value = 0;
    sem_init(&semaphore, 0, 2);
    sem_post(&semaphore);
    sem_getvalue(&semaphore, &value);
    EXPECT_EQ(value, 3, "the value");
    sem_destroy(&semaphore);
}

THREAD(add_seven_after_40_ms, int, counter) {
    nap_ms(40);
    eventfd_write(*counter, 7);
}

TEST(a_wait_on_an_eventfd_takes_virtual_time) {
    int counter = eventfd(0, 0);
    const int epoll = epoll_create1(0);
    struct epoll_event event = {.events = EPOLLIN};
    epoll_ctl(epoll, EPOLL_CTL_ADD, counter, &event);
    const pthread_t thread = START(add_seven_after_40_ms, &counter);
    EXPECT_EQ(epoll_pwait(epoll, &event, 1, 10, NULL), 0, "the events in the first 10 ms");
    eventfd_t value = 0;
    eventfd_read(counter, &value);
    EXPECT_EQ(value, 7, "what was read");
    EXPECT_EQ(lab_now_ms(), 40, "the time after the read");
    pthread_join(thread, NULL);
    close(epoll);
    close(counter);
}
#endif
