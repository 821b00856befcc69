// A race of futures with two types of output.
// gcc: one output type
// clang: one output type
#include "common.h"

#include <wakelings/race.h>

#ifdef TRAP
WK_RACE(First, Number, Word);
#else
WK_RACE(First, Number, Number);
#endif
