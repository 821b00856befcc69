// What this chapter's suites share: some things for a scripted future to do in its poll, a future
// that waits for ever, and a mistake.
#ifndef TESTS_PROPS_H
#define TESTS_PROPS_H

#include <lab/lab.h>

// Keeps a clone of the poll's waker in the WkWaker to which the script's argument points.
static inline void keep_waker(LabScript *script, WkContext *cx) {
    wk_waker_drop(wk_waker_update((WkWaker *)script->argument, cx->waker));
}

// Gives that clone up.
static inline void drop_waker(LabScript *script) {
    wk_waker_drop(wk_waker_take(script->argument));
}

static inline void wake_self(LabScript *script, WkContext *cx) {
    (void)script;
    wk_wake_by_ref(cx->waker);
}

// Never finishes. Each poll leaves a clone of its waker in `*slot`, which is the test's to give up.
typedef struct {
    WkFuture future;
    WkWaker *slot;
    WkUnit output;
} Waiter;

static WkPoll waiter_poll(Waiter *self, WkContext *cx) {
    wk_waker_drop(wk_waker_update(self->slot, cx->waker));
    return WK_PENDING;
}

WK_FUTURE(Waiter, .poll = waiter_poll);

LAB_MISTAKE("unguarded", "Shared memory used without its lock",
            "Whoever reads or writes what a lock guards holds that lock meanwhile.", NULL);

#endif
