// Two pretend services: one knows users, and the other knows addresses.
#ifndef TOY_DIRECTORY_H
#define TOY_DIRECTORY_H

#include <wakelings/future.h>

typedef struct {
    bool found;
    const char *name;
    int address_id;
} ToyUser;

typedef struct {
    bool found;
    const char *street;
} ToyAddress;

typedef struct {
    WkFuture future;
    int left;
    int id;
    ToyUser output;
} ToyGetUser;

typedef struct {
    WkFuture future;
    int left;
    int id;
    ToyAddress output;
} ToyGetAddress;

// Answers Pending twice, and then gives the user. Users 1 to 3 exist.
ToyGetUser toy_get_user(int id);

// Answers Pending once, and then gives the address.
ToyGetAddress toy_get_address(int id);

#endif
