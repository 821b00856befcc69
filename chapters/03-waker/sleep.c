#include "03-waker/sleep.h"

#include "03-waker/counted.h"
#include "03-waker/thread.h"
#include <wakelings/memory.h>

// What the future and its thread share. Each of them is an owner.
typedef struct ToyAlarm {
    ToyCounted counted;
    WkInstant deadline;
    pthread_cond_t changed;

    pthread_mutex_t mutex; // guards the rest
    bool rang;
    bool cancelled;
    WkWaker waker;
} Alarm;

static void alarm_destroy(ToyCounted *counted) {
    Alarm *alarm = (Alarm *)counted;
    pthread_cond_destroy(&alarm->changed);
    pthread_mutex_destroy(&alarm->mutex);
    wk_free(alarm);
}

// Returns an alarm with one owner, the caller, and no thread yet.
static Alarm *alarm_new(WkInstant deadline) {
    Alarm *alarm = wk_alloc(sizeof *alarm);
    *alarm = (Alarm){.deadline = deadline};
    toy_counted_init(&alarm->counted, NULL, alarm_destroy);
    toy_cond_init(&alarm->changed);
    pthread_mutex_init(&alarm->mutex, NULL);
    return alarm;
}

// The body of the thread. `argument` points to the Alarm.
static void *timer(void *argument) {
    Alarm *alarm = argument;
    pthread_mutex_lock(&alarm->mutex);
    while (!alarm->cancelled && !toy_has_passed(alarm->deadline)) {
        toy_cond_wait_until(&alarm->changed, &alarm->mutex, alarm->deadline);
    }
    alarm->rang = true;
    const WkWaker waker = wk_waker_take(&alarm->waker); // empty after a cancellation
    pthread_mutex_unlock(&alarm->mutex);
    wk_wake(waker);
    toy_release(&alarm->counted);
    return NULL;
}

static WkPoll sleep_poll(ToySleep *self, WkContext *cx) {
    if (toy_sleep_is_elapsed(self)) return WK_READY;
    if (self->alarm == NULL) {
        self->alarm = alarm_new(self->deadline);
        toy_retain(&self->alarm->counted);
        pthread_detach(toy_thread_start(timer, self->alarm));
    }

    // The deadline may have passed since the test above, and the thread may have come and gone.
    Alarm *alarm = self->alarm;
    WkWaker displaced = {0};
    pthread_mutex_lock(&alarm->mutex);
    const bool rang = alarm->rang;
    if (!rang) displaced = wk_waker_update(&alarm->waker, cx->waker);
    pthread_mutex_unlock(&alarm->mutex);
    wk_waker_drop(displaced);
    return rang ? WK_READY : WK_PENDING;
}

static void sleep_drop(ToySleep *self) {
    Alarm *alarm = self->alarm;
    if (alarm == NULL) return;
    pthread_mutex_lock(&alarm->mutex);
    alarm->cancelled = true;
    const WkWaker waker = wk_waker_take(&alarm->waker);
    pthread_cond_signal(&alarm->changed);
    pthread_mutex_unlock(&alarm->mutex);
    wk_waker_drop(waker);
    toy_release(&alarm->counted);
}

WK_FUTURE(ToySleep, .poll = sleep_poll, .drop = sleep_drop);

ToySleep toy_sleep(long ms) {
    return WK_NEW(ToySleep, .deadline = wk_after(wk_now(), wk_millis(ms > 0 ? (uint64_t)ms : 0)));
}

bool toy_sleep_is_elapsed(const ToySleep *sleep) {
    return toy_has_passed(sleep->deadline);
}
