// A timeout given another future than the one that it was declared for.
// gcc: not compatible with any
// clang: not compatible with any
#include "common.h"

#include <wakelings/timeout.h>

WK_TIMEOUT(Limited, __typeof__(number(1)));

ASYNC(Body) {
#ifdef TRAP
    Limited limited = wk_timeout(Limited, wk_millis(1), word());
#else
    Limited limited = wk_timeout(Limited, wk_millis(1), number(1));
#endif
    wk_drop(&limited.future);
}
END_ASYNC
