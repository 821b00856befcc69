// Join
//
// Write join_poll and join_drop, by hand. Every poll of the join polls each child that has not
// finished. It answers Ready, with both outputs, in the poll in which the second of them finishes.
// Finished or not, each child must have been dropped exactly once by the time the join has. See
// chapters/02-block-on/join.h.
//
// Read:   book/02-block-on.md#both-at-once
// Check:  ./learn check 02-block-on/join

#include "02-block-on/join.h"

static WkPoll join_poll(ToyJoin *self, WkContext *cx) {
    wk_todo();
}

static void join_drop(ToyJoin *self) {
    wk_todo();
}

WK_FUTURE(ToyJoin, .poll = join_poll, .drop = join_drop);

ToyJoin toy_join(WkBox(int) left, WkBox(int) right) {
    return WK_NEW(ToyJoin, .left = left, .right = right);
}
