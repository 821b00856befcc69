#include "02-block-on/user-address.h"

#include <wakelings/async.h>

ASYNC(ToyGetProfile) {
    AWAIT(self->get_user, toy_get_user(self->user_id));
    if (!self->get_user.output.found) RETURN((ToyProfile){0});
    AWAIT(self->get_address, toy_get_address(self->get_user.output.address_id));
    RETURN((ToyProfile){.user = self->get_user.output, .address = self->get_address.output});
}
END_ASYNC

ToyGetProfile toy_get_profile(int user_id) {
    return WK_NEW(ToyGetProfile, .user_id = user_id);
}
