#include "03-waker/errand.h"

#include "03-waker/counted.h"
#include "03-waker/latch.h"
#include "03-waker/thread.h"
#include <wakelings/memory.h>

typedef struct ToyJob {
    ToyCounted counted;
    int (*work)(int input);
    int input;
    bool started;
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
    if (!job->started) {
        job->started = true;
        toy_retain(&job->counted);
        pthread_detach(toy_thread_start(helper, job));
    }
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
