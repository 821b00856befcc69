// A task that calls wk_run.
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/yield.h>

static void looks_like_a_plain_function(void) {
    WkYield inner = wk_yield();
    wk_run(&inner.future);
}

typedef struct {
    WkFuture future;
    WkUnit output;
} Root;

ASYNC(Root) {
    looks_like_a_plain_function();
}
END_ASYNC

int main(void) {
    Root root = WK_NEW(Root);
    wk_run(&root.future);
}
