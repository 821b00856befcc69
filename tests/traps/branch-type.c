// A future of the wrong type for its branch.
// gcc: incompatible
// clang: incompatible
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    SELECT(self->select)
    ON(self->number, word()) {
    }
    END_SELECT
#else
    SELECT(self->select)
    ON(self->number, number(1)) {
    }
    END_SELECT
#endif
}
END_ASYNC
