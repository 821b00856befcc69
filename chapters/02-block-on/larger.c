#include "02-block-on/larger.h"

#include <wakelings/async.h>

static int max(int one, int other) {
    return one > other ? one : other;
}

ASYNC(ToyLarger) {
    AWAIT(self->first, toy_load(self->first_key));
    AWAIT(self->second, toy_load(self->second_key));
    if (self->first.output == self->second.output) RETURN(0);
    AWAIT(self->transform, toy_transform(max(self->first.output, self->second.output)));
    RETURN(self->transform.output);
}
END_ASYNC

ToyLarger toy_larger(int first_key, int second_key) {
    return WK_NEW(ToyLarger, .first_key = first_key, .second_key = second_key);
}
