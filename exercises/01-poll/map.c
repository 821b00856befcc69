// Map
//
// Write map_poll and map_drop. A map waits for its inner future, and then gives `function` of that
// future's output, calling the function once. It owns the inner future, which must be dropped
// exactly once, finished or not. The struct is in chapters/01-poll/map.h.
//
// Read:   book/01-poll.md#boxes
// Check:  ./learn check 01-poll/map

#include "01-poll/map.h"

static WkPoll map_poll(ToyMap *self, WkContext *cx) {
    wk_todo();
}

static void map_drop(ToyMap *self) {
    wk_todo();
}

WK_FUTURE(ToyMap, .poll = map_poll, .drop = map_drop);

ToyMap toy_map(WkBox(int) inner, int (*function)(int)) {
    return WK_NEW(ToyMap, .inner = inner, .function = function);
}
