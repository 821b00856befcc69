#include "05-select/race.h"

static void race_drop(ToyRace *self) {
    if (self->over) return;
    self->over = true;
    wk_drop(&self->left.future);
    wk_drop(&self->right.future);
}

static WkPoll race_poll(ToyRace *self, WkContext *cx) {
    if (wk_poll(&self->left.future, cx) == WK_READY) {
        self->output = self->left.output;
    } else if (wk_poll(&self->right.future, cx) == WK_READY) {
        self->output = self->right.output;
    } else {
        return WK_PENDING;
    }
    race_drop(self);
    return WK_READY;
}

WK_FUTURE(ToyRace, .poll = race_poll, .drop = race_drop);

ToyRace toy_race(WkBox(int) left, WkBox(int) right) {
    return WK_NEW(ToyRace, .left = left, .right = right);
}
