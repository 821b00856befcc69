#include "04-executor/trials.h"

static void record_poll(ToyFindings *findings, WkWaker waker) {
    findings->polls++;
    if (!wk_will_wake(findings->waker, waker)) findings->wakers++;
    wk_waker_drop(wk_waker_update(&findings->waker, waker));
}

static void record_drop(ToyFindings *findings) {
    findings->dropped = true;
    wk_waker_drop(wk_waker_take(&findings->waker));
}

static WkPoll noisy_poll(ToyNoisy *self, WkContext *cx) {
    record_poll(self->findings, cx->waker);
    if (self->findings->polls == 1) {
        for (int i = 0; i < 1000; i++) {
            wk_wake_by_ref(cx->waker);
        }
    }
    return wk_poll(&self->sleep.future, cx);
}

static void noisy_drop(ToyNoisy *self) {
    wk_drop(&self->sleep.future);
    record_drop(self->findings);
}

WK_FUTURE(ToyNoisy, .poll = noisy_poll, .drop = noisy_drop);

ToyNoisy toy_noisy(ToyFindings *findings) {
    return WK_NEW(ToyNoisy, .findings = findings, .sleep = toy_sleep(1000));
}

static WkPoll hoarder_poll(ToyHoarder *self, WkContext *cx) {
    record_poll(self->findings, cx->waker);
    return WK_PENDING;
}

static void hoarder_drop(ToyHoarder *self) {
    record_drop(self->findings);
}

WK_FUTURE(ToyHoarder, .poll = hoarder_poll, .drop = hoarder_drop);

ToyHoarder toy_hoarder(ToyFindings *findings) {
    return WK_NEW(ToyHoarder, .findings = findings);
}

static WkPoll forgetful_poll(ToyForgetful *self, WkContext *cx) {
    (void)self;
    (void)cx;
    return WK_PENDING;
}

WK_FUTURE(ToyForgetful, .poll = forgetful_poll);

ToyForgetful toy_forgetful(void) {
    return WK_NEW(ToyForgetful);
}
