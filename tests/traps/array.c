// An initialised array across an await.
// gcc: jump-misses-init
// clang: missed
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    int array[2] = {1, 2};
    AWAIT(self->number, number(1));
    RETURN(array[self->kept]);
#else
    AWAIT(self->number, number(1));
    RETURN(self->array[self->kept]);
#endif
}
END_ASYNC
