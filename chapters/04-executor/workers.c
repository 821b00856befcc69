#include "04-executor/workers.h"

#include "03-waker/thread.h"

// The body of a worker thread. `argument` points to the executor.
static void *worker(void *argument) {
    ToyExecutor *executor = argument;
    ToyTask *task;
    while ((task = toy_queue_pop(&executor->queue)) != NULL) {
        // A task that is woken during its poll is back in the queue before that poll has ended.
        pthread_mutex_lock(&task->turn);
        toy_executor_poll(executor, task);
        pthread_mutex_unlock(&task->turn);
        toy_release(&task->counted);
    }
    return NULL;
}

// Runs `count` workers, and returns when all have ended.
static void run_workers(ToyExecutor *executor, int count) {
    pthread_t threads[TOY_MOST_WORKERS];
    for (int i = 0; i < count; i++) {
        threads[i] = toy_thread_start(worker, executor);
    }
    for (int i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
}

void toy_executor_run_workers(ToyExecutor *executor, int count) {
    if (count < 1 || count > TOY_MOST_WORKERS) {
        wk_fault("cannot run %d workers: the limits are 1 and %d", count, TOY_MOST_WORKERS);
    }
    run_workers(executor, count);
}
