// Everything in the chapter, in one future.
#include "02-block-on/cleanup.h"
#include "02-block-on/closure.h"
#include "02-block-on/join.h"
#include "02-block-on/spin-on.h"
#include "02-block-on/user-address.h"

#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    ToyPool pool;
    ToyScaler stamps;
    int id;
    ToyGetProfile profile;
    ToyJoin post;
    WkUnit output;
} Round;

static void show(ToyProfile profile, ToyPair post) {
    printf("%s, %s: %d letters, %d pence to pay\n", profile.user.name,
           profile.address.found ? profile.address.street : "no fixed address", post.left,
           post.right);
}

ASYNC(Round) {
    for (self->id = 1;; self->id++) {
        AWAIT(self->profile, toy_get_profile(self->id));
        if (!self->profile.output.user.found) break;
        AWAIT(self->post, toy_join(wk_box(int, toy_query(&self->pool, self->id)),
                                   wk_box(int, toy_scaler_call(&self->stamps))));
        show(self->profile.output, self->post.output);
    }
    printf("%d connections left open\n", self->pool.in_use);
}
END_ASYNC

int main(void) {
    toy_spin_on(WK_NEW(Round, .stamps = {.factor = 3}));
    return 0;
}
