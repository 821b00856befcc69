// A select with a 65th branch.
// gcc: at most 64 branches
// clang: at most 64 branches
#include "common.h"

// clang-format off
#define ONE ON_LENT(self->number) { RETURN(1); }
#define FOUR ONE ONE ONE ONE
#define SIXTEEN FOUR FOUR FOUR FOUR

ASYNC(Body) {
    SELECT(self->select)
    SIXTEEN SIXTEEN SIXTEEN SIXTEEN
#ifdef TRAP
    ONE
#endif
    END_SELECT
}
END_ASYNC
