// A loop counter across an await.
// gcc: jump-misses-init
// clang: uninitialized
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    for (int i = 0; i < 3; i++) AWAIT(self->number, number(i));
#else
    for (self->kept = 0; self->kept < 3; self->kept++) AWAIT(self->number, number(self->kept));
#endif
}
END_ASYNC
