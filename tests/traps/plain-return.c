// A plain return, which would skip the output.
// gcc: incompatible
// clang: incompatible
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    return 1;
#else
    RETURN(1);
#endif
}
END_ASYNC
