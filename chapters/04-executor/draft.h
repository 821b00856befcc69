// A first draft of an executor, with the faults that the chapter goes on to cure. Do not copy it.
#ifndef TOY_DRAFT_H
#define TOY_DRAFT_H

#include <pthread.h>
#include <wakelings/box.h>

typedef struct {
    int unfinished;
    pthread_cond_t changed;

    pthread_mutex_t mutex; // guards the queue
    struct ToyDraftEntry *first, *last;
} ToyDraft;

// Sets up a draft with no tasks. It must outlive every wake.
void toy_draft_init(ToyDraft *draft);

// Releases a draft whose queue is empty.
void toy_draft_destroy(ToyDraft *draft);

// Makes a task of the future, and queues it.
void toy_draft_spawn(ToyDraft *draft, WkBox(WkUnit) future);

// Polls one task, or waits a second for one. Returns false when there is no more to do.
bool toy_draft_step(ToyDraft *draft);

#endif
