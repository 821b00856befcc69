// A user and then an address, with callbacks in place of awaits.
#include "02-block-on/directory.h"
#include "02-block-on/spin-on.h"

#include <stdio.h>
#include <wakelings/memory.h>

// A callback library would return at once, and call back later. These two only have its shape.
static void get_user_then(int id, void (*then)(ToyUser, void *), void *data) {
    then(toy_spin_on(toy_get_user(id)), data);
}

static void get_address_then(int id, void (*then)(ToyAddress, void *), void *data) {
    then(toy_spin_on(toy_get_address(id)), data);
}

static void on_address(ToyAddress address, void *data) {
    ToyUser *user = data;
    printf("%s lives at %s\n", user->name, address.street);
    wk_free(user);
}

static void on_user(ToyUser user, void *data) {
    (void)data;
    ToyUser *saved = wk_alloc(sizeof *saved);
    *saved = user;
    get_address_then(user.address_id, on_address, saved);
}

static void show_user(int id) {
    get_user_then(id, on_user, NULL);
}

int main(void) {
    show_user(1);
    return 0;
}
