#include "03-waker/block-on.h"

#include "03-waker/counted.h"
#include <pthread.h>
#include <wakelings/memory.h>

// Where the thread sleeps. It is on the heap because a waker may outlive toy_block.
typedef struct {
    ToyCounted counted;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool woken; // under `mutex`: a wake has come that no poll has answered yet
} Parker;

// Sleeps until there has been a wake, and uses it up.
static void park(Parker *parker) {
    pthread_mutex_lock(&parker->mutex);
    while (!parker->woken) {
        pthread_cond_wait(&parker->changed, &parker->mutex);
    }
    parker->woken = false;
    pthread_mutex_unlock(&parker->mutex);
}

// Ends the present park, or the next one if the thread is not asleep.
static void unpark(ToyCounted *counted) {
    Parker *parker = (Parker *)counted;
    pthread_mutex_lock(&parker->mutex);
    parker->woken = true;
    pthread_cond_signal(&parker->changed);
    pthread_mutex_unlock(&parker->mutex);
}

static void parker_destroy(ToyCounted *counted) {
    Parker *parker = (Parker *)counted;
    pthread_cond_destroy(&parker->changed);
    pthread_mutex_destroy(&parker->mutex);
    wk_free(parker);
}

// Returns a parker with one owner, the caller.
static Parker *parker_new(void) {
    Parker *parker = wk_alloc(sizeof *parker);
    toy_counted_init(&parker->counted, unpark, parker_destroy);
    pthread_mutex_init(&parker->mutex, NULL);
    pthread_cond_init(&parker->changed, NULL);
    parker->woken = false;
    return parker;
}

void toy_block(WkFuture *future) {
    Parker *parker = parker_new();
    WkContext cx = {.waker = toy_waker(&parker->counted)};
    while (wk_poll(future, &cx) == WK_PENDING) {
        park(parker);
    }
    wk_drop(future);
    toy_release(&parker->counted);
}
