#include "01-poll/map.h"

static WkPoll map_poll(ToyMap *self, WkContext *cx) {
    if (wk_poll(&self->inner.future, cx) == WK_PENDING) return WK_PENDING;
    self->output = self->function(self->inner.output);
    return WK_READY;
}

static void map_drop(ToyMap *self) {
    wk_drop(&self->inner.future);
}

WK_FUTURE(ToyMap, .poll = map_poll, .drop = map_drop);

ToyMap toy_map(WkBox(int) inner, int (*function)(int)) {
    return WK_NEW(ToyMap, .inner = inner, .function = function);
}
