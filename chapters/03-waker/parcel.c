#include "03-waker/parcel.h"

static void leave_waker(ToyLocker *locker, WkWaker waker) {
    pthread_mutex_lock(&locker->mutex);
    const WkWaker displaced = wk_waker_update(&locker->waker, waker);
    pthread_mutex_unlock(&locker->mutex);
    wk_waker_drop(displaced);
}

static WkWaker take_waker(ToyLocker *locker) {
    pthread_mutex_lock(&locker->mutex);
    const WkWaker waker = wk_waker_take(&locker->waker);
    pthread_mutex_unlock(&locker->mutex);
    return waker;
}

static WkPoll collect_poll(ToyCollect *self, WkContext *cx) {
    ToyLocker *locker = self->locker;
    // The waker first: a delivery that the test below misses is then sure to find it.
    leave_waker(locker, cx->waker);
    if (!atomic_load(&locker->delivered)) {
        return WK_PENDING;
    }
    self->output = locker->parcel;
    return WK_READY;
}

static void collect_drop(ToyCollect *self) {
    wk_waker_drop(take_waker(self->locker));
}

WK_FUTURE(ToyCollect, .poll = collect_poll, .drop = collect_drop);

ToyCollect toy_collect(ToyLocker *locker) {
    return WK_NEW(ToyCollect, .locker = locker);
}

void toy_deliver(ToyLocker *locker, int parcel) {
    locker->parcel = parcel;
    atomic_store(&locker->delivered, true);
    wk_wake(take_waker(locker));
}
