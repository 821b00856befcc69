// A sleep that is built long before it is awaited.
#include "01-poll/stopwatch.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/sleep.h>

typedef struct {
    WkFuture future;
    WkSleep egg;
    WkSleep toast;
    WkUnit output;
} Breakfast;

static void clear_up(Breakfast *self) {
    wk_drop(&self->egg.future);
}

ASYNC(Breakfast, .cleanup = clear_up) {
    self->egg = wk_sleep(wk_millis(100));
    AWAIT(self->toast, wk_sleep(wk_millis(60)));
    AWAIT_LENT(self->egg);
    printf("the egg is done at %ld ms\n", toy_elapsed_ms());
}
END_ASYNC

int main(void) {
    toy_elapsed_ms();
    Breakfast root = WK_NEW(Breakfast);
    wk_run(&root.future);
}
