// A return with no value.
// gcc: return
// clang: return
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    return;
#else
    RETURN();
#endif
}
END_ASYNC
