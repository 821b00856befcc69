// An await inside the user's own switch.
// gcc: overflow
// clang: overflow|switch
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    switch (self->kept) {
    case 7:
        AWAIT(self->number, number(1));
        break;
    default:
        break;
    }
#else
    if (self->kept == 7) AWAIT(self->number, number(1));
#endif
}
END_ASYNC
