// A handle of another type than its task's output.
// gcc: not the handle
// clang: not the handle
#include "common.h"

#include <wakelings/task.h>

ASYNC(Body) {
#ifdef TRAP
    WkJoinHandle(int) handle = wk_spawn(int, word());
#else
    WkJoinHandle(int) handle = wk_spawn(int, number(1));
#endif
    wk_drop(&handle.future);
}
END_ASYNC
