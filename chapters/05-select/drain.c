#include "05-select/drain.h"

ASYNC(ToyDrain) {
    for (;;) {
        SELECT(self->select)
        ON(self->from_left, wk_next(self->left), MATCH(self->from_left.output.some)) {
            self->take(self->from_left.output.value);
        }
        ON(self->from_right, wk_next(self->right), MATCH(self->from_right.output.some)) {
            self->take(self->from_right.output.value);
        }
        ELSE {
            break;
        }
        END_SELECT
    }
}
END_ASYNC

ToyDrain toy_drain(ToyTicks *left, ToyTicks *right, void (*take)(int item)) {
    return WK_NEW(ToyDrain, .left = left, .right = right, .take = take);
}
