// A second request that depends on the answer to the first.
#ifndef TOY_USER_ADDRESS_H
#define TOY_USER_ADDRESS_H

#include "02-block-on/directory.h"

typedef struct {
    ToyUser user;
    ToyAddress address;
} ToyProfile;

typedef struct {
    WkFuture future;
    int user_id;
    ToyGetUser get_user;
    ToyGetAddress get_address;
    ToyProfile output;
} ToyGetProfile;

// Gives the user, and that user's address. If there is no such user it asks for no address, and
// `found` is false in both.
ToyGetProfile toy_get_profile(int user_id);

#endif
