#include "02-block-on/join.h"

static WkPoll join_poll(ToyJoin *self, WkContext *cx) {
    if (!self->left_done) self->left_done = wk_poll(&self->left.future, cx) == WK_READY;
    if (!self->right_done) self->right_done = wk_poll(&self->right.future, cx) == WK_READY;
    if (!self->left_done || !self->right_done) return WK_PENDING;
    self->output = (ToyPair){.left = self->left.output, .right = self->right.output};
    return WK_READY;
}

static void join_drop(ToyJoin *self) {
    wk_drop(&self->left.future);
    wk_drop(&self->right.future);
}

WK_FUTURE(ToyJoin, .poll = join_poll, .drop = join_drop);

ToyJoin toy_join(WkBox(int) left, WkBox(int) right) {
    return WK_NEW(ToyJoin, .left = left, .right = right);
}
