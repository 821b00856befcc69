// A future of the wrong output for its box.
// gcc: not the box
// clang: not the box
#include "common.h"

#include <wakelings/box.h>

#ifdef TRAP
WkBox(int) boxed(void) {
    return wk_box(int, word());
}
#else
WkBox(int) boxed(void) {
    return wk_box(int, number(1));
}
#endif
