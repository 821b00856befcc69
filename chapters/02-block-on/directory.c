#include "02-block-on/directory.h"

static ToyUser find_user(int id) {
    switch (id) {
    case 1:
        return (ToyUser){.found = true, .name = "Owl", .address_id = 72};
    case 2:
        return (ToyUser){.found = true, .name = "Dormouse", .address_id = 71};
    case 3:
        return (ToyUser){.found = true, .name = "Cuckoo", .address_id = 70};
    default:
        return (ToyUser){.found = false};
    }
}

static ToyAddress find_address(int id) {
    switch (id) {
    case 71:
        return (ToyAddress){.found = true, .street = "Hazel Hedge"};
    case 72:
        return (ToyAddress){.found = true, .street = "Hollow Oak"};
    default:
        return (ToyAddress){.found = false};
    }
}

static WkPoll get_user_poll(ToyGetUser *self, WkContext *cx) {
    (void)cx;
    if (self->left-- > 0) return WK_PENDING;
    self->output = find_user(self->id);
    return WK_READY;
}

WK_FUTURE(ToyGetUser, .poll = get_user_poll);

ToyGetUser toy_get_user(int id) {
    return WK_NEW(ToyGetUser, .left = 2, .id = id);
}

static WkPoll get_address_poll(ToyGetAddress *self, WkContext *cx) {
    (void)cx;
    if (self->left-- > 0) return WK_PENDING;
    self->output = find_address(self->id);
    return WK_READY;
}

WK_FUTURE(ToyGetAddress, .poll = get_address_poll);

ToyGetAddress toy_get_address(int id) {
    return WK_NEW(ToyGetAddress, .left = 1, .id = id);
}
