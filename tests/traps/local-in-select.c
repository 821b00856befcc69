// A local across a select.
// gcc: jump-misses-init
// clang: uninitialized
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    int kept = self->kept;
    SELECT(self->select)
    ON(self->number, number(1)) {
        RETURN(kept);
    }
    END_SELECT
#else
    SELECT(self->select)
    ON(self->number, number(1)) {
        const int kept = self->kept;
        RETURN(kept);
    }
    END_SELECT
#endif
}
END_ASYNC
