// One task yields once on the toy executor. The diagram shows every lock and atomic on the way.
#include "04-executor/executor.h"

#include <stdio.h>
#include <wakelings/yield.h>

int main(void) {
    ToyExecutor executor;
    toy_executor_init(&executor);
    toy_spawn_detached(&executor, wk_yield());
    toy_executor_run(&executor);
    toy_executor_destroy(&executor);
    puts("yielded once");
}
