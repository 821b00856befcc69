// An initialised local across an await.
// gcc: jump-misses-init
// clang: uninitialized
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    int kept = self->kept;
    AWAIT(self->number, number(1));
    RETURN(kept);
#else
    AWAIT(self->number, number(1));
    {
        const int kept = self->kept;
        RETURN(kept);
    }
#endif
}
END_ASYNC
