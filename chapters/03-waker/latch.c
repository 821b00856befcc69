#include "03-waker/latch.h"

void toy_latch_init(ToyLatch *latch) {
    *latch = (ToyLatch){.open = false};
    pthread_mutex_init(&latch->mutex, NULL);
}

void toy_latch_destroy(ToyLatch *latch) {
    pthread_mutex_destroy(&latch->mutex);
}

WkPoll toy_latch_poll(ToyLatch *latch, WkContext *cx) {
    WkWaker displaced = {0};
    pthread_mutex_lock(&latch->mutex);
    const bool open = latch->open;
    if (!open) displaced = wk_waker_update(&latch->waker, cx->waker);
    pthread_mutex_unlock(&latch->mutex);
    wk_waker_drop(displaced);
    return open ? WK_READY : WK_PENDING;
}

void toy_latch_cancel(ToyLatch *latch) {
    pthread_mutex_lock(&latch->mutex);
    const WkWaker waker = wk_waker_take(&latch->waker);
    pthread_mutex_unlock(&latch->mutex);
    wk_waker_drop(waker);
}

void toy_latch_open(ToyLatch *latch) {
    pthread_mutex_lock(&latch->mutex);
    latch->open = true;
    const WkWaker waker = wk_waker_take(&latch->waker);
    pthread_mutex_unlock(&latch->mutex);
    wk_wake(waker);
}
