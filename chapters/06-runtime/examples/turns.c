// The order in which tasks run.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/task.h>
#include <wakelings/yield.h>

typedef struct {
    WkFuture future;
    const char *name;
    WkYield yield;
    int output;
} Child;

ASYNC(Child) {
    printf("%s starts\n", self->name);
    AWAIT(self->yield, wk_yield());
    printf("%s ends\n", self->name);
    RETURN(42);
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkJoinHandle(int) handle;
    WkUnit output;
} Root;

ASYNC(Root) {
    self->handle = wk_spawn(int, WK_NEW(Child, .name = "A"));
    wk_spawn_detached(WK_NEW(Child, .name = "B"));
    puts("root waits");
    AWAIT_LENT(self->handle);
    wk_drop(&self->handle.future);
    printf("root has %d\n", self->handle.output.value);
}
END_ASYNC

int main(void) {
    Root root = WK_NEW(Root);
    wk_run(&root.future);
}
