#include "01-poll/numbers.h"

static WkPoll load_poll(ToyLoad *self, WkContext *cx) {
    (void)cx;
    if (self->left-- > 0) return WK_PENDING;
    self->output = self->key * 10;
    return WK_READY;
}

WK_FUTURE(ToyLoad, .poll = load_poll);

ToyLoad toy_load(int key) {
    return WK_NEW(ToyLoad, .left = 2, .key = key);
}

static WkPoll transform_poll(ToyTransform *self, WkContext *cx) {
    (void)cx;
    if (self->left-- > 0) return WK_PENDING;
    self->output = self->number + 1;
    return WK_READY;
}

WK_FUTURE(ToyTransform, .poll = transform_poll);

ToyTransform toy_transform(int number) {
    return WK_NEW(ToyTransform, .left = 1, .number = number);
}
