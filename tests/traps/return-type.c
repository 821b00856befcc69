// A result of the wrong type.
// gcc: int-conversion
// clang: int-conversion
#include "common.h"

ASYNC(Body) {
#ifdef TRAP
    RETURN("one");
#else
    RETURN(1);
#endif
}
END_ASYNC
