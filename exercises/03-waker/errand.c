// A thread on every poll
//
// An errand runs a blocking function on another thread. This one gives the right answer, but poll
// it a hundred times and it does the work a hundred times. Repair it, so that each errand starts
// one thread, at its first poll. Every poll must still keep the promise, and none may wake its own
// task.
//
// The latch, from chapters/03-waker/latch.h, looks after the waker and has no fault. You may change
// the struct in this file.
//
// Read:   book/03-waker.md#one-thread-is-enough
// Check:  ./learn check 03-waker/errand

#include "03-waker/errand.h"

#include "03-waker/counted.h"
#include "03-waker/latch.h"
#include "03-waker/thread.h"
#include <wakelings/memory.h>

typedef struct ToyJob {
    ToyCounted counted;
    int (*work)(int input);
    int input;
    int result;
    ToyLatch done; // opens when `result` is there
} Job;

static void *helper(void *argument) {
    Job *job = argument;
    job->result = job->work(job->input);
    toy_latch_open(&job->done);
    toy_release(&job->counted);
    return NULL;
}

static WkPoll errand_poll(ToyErrand *self, WkContext *cx) {
    Job *job = self->job;
    if (toy_latch_poll(&job->done, cx) == WK_READY) {
        self->output = job->result;
        return WK_READY;
    }
    toy_retain(&job->counted);
    pthread_detach(toy_thread_start(helper, job));
    return WK_PENDING;
}

static void errand_drop(ToyErrand *self) {
    toy_latch_cancel(&self->job->done);
    toy_release(&self->job->counted);
}

WK_FUTURE(ToyErrand, .poll = errand_poll, .drop = errand_drop);

static void job_destroy(ToyCounted *counted) {
    Job *job = (Job *)counted;
    toy_latch_destroy(&job->done);
    wk_free(job);
}

ToyErrand toy_errand(int (*work)(int input), int input) {
    Job *job = wk_alloc(sizeof *job);
    *job = (Job){.work = work, .input = input};
    toy_counted_init(&job->counted, NULL, job_destroy);
    toy_latch_init(&job->done);
    return WK_NEW(ToyErrand, .job = job);
}
