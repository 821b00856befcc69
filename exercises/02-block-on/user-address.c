// A user, and then an address
//
// Write the async body and its constructor. It gets the user, then the address with that user's
// address_id, and gives both in a ToyProfile. If the user is not found, it asks for no address, and
// gives a profile with `found` false in both parts. See user-address.h and directory.h in
// chapters/02-block-on/.
//
// Read:   book/02-block-on.md#callbacks-the-other-way
// Check:  ./learn check 02-block-on/user-address

#include "02-block-on/user-address.h"

#include <wakelings/async.h>

ASYNC(ToyGetProfile) {
    wk_todo();
}
END_ASYNC

ToyGetProfile toy_get_profile(int user_id) {
    wk_todo();
}
