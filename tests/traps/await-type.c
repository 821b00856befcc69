// A future of the wrong type for its slot.
// gcc: incompatible
// clang: incompatible
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    AWAIT(self->number, word());
#else
    AWAIT(self->number, number(1));
#endif
}
END_ASYNC
