// Giving it back
//
// Write the async body and its clean-up. The body takes a connection by adding one to pool->in_use,
// loads the number under its key, and gives it. The connection must go back exactly once, whether
// the query finishes or is dropped while it waits. A query that was never polled has none to give
// back. See chapters/02-block-on/cleanup.h.
//
// Read:   book/02-block-on.md#cleaning-up
// Check:  ./learn check 02-block-on/cleanup

#include "02-block-on/cleanup.h"

#include <wakelings/async.h>

static void query_cleanup(ToyQuery *self) {
    wk_todo();
}

ASYNC(ToyQuery, .cleanup = query_cleanup) {
    wk_todo();
}
END_ASYNC

ToyQuery toy_query(ToyPool *pool, int key) {
    return WK_NEW(ToyQuery, .pool = pool, .key = key);
}
