#include "02-block-on/spin-on.h"

void toy_spin(WkFuture *future) {
    WkContext cx = {.waker = wk_noop_waker()};
    while (wk_poll(future, &cx) == WK_PENDING) {
        // There is nothing to do but ask again.
    }
    wk_drop(future);
}
