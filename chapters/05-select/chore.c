#include "05-select/chore.h"

#include <stdio.h>
#include <wakelings/async.h>

static void chore_cleanup(ToyChore *self) {
    if (!self->done) printf("%s: cancelled\n", self->name);
}

ASYNC(ToyChore, .cleanup = chore_cleanup) {
    AWAIT(self->sleep, toy_sleep(self->ms));
    self->done = true;
    RETURN((int)self->ms);
}
END_ASYNC

ToyChore toy_chore(const char *name, long ms) {
    return WK_NEW(ToyChore, .name = name, .ms = ms);
}
