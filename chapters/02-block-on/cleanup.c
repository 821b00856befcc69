#include "02-block-on/cleanup.h"

#include <wakelings/async.h>

static void query_cleanup(ToyQuery *self) {
    if (self->connected) self->pool->in_use--;
}

ASYNC(ToyQuery, .cleanup = query_cleanup) {
    self->pool->in_use++;
    self->connected = true;
    AWAIT(self->load, toy_load(self->key));
    RETURN(self->load.output);
}
END_ASYNC

ToyQuery toy_query(ToyPool *pool, int key) {
    return WK_NEW(ToyQuery, .pool = pool, .key = key);
}
