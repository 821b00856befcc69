// A deadline for a whole loop
//
// Write the async body and its clean-up. It adds the stream's items to output.sum until the stream
// ends, or until self->ms milliseconds have passed since its first poll. In that case it sets
// output.timed_out. However it ends, its sleep must be dropped. See chapters/05-select/deadline.h.
//
// Read:   book/05-select.md#lending-a-future
// Check:  ./learn check 05-select/deadline

#include "05-select/deadline.h"

static void gather_cleanup(ToyGather *self) {
    wk_todo();
}

ASYNC(ToyGather, .cleanup = gather_cleanup) {
    wk_todo();
}
END_ASYNC

ToyGather toy_gather(ToyTicks *ticks, long ms) {
    return WK_NEW(ToyGather, .ticks = ticks, .ms = ms);
}
