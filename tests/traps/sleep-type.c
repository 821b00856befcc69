// A length of time where a point in time is wanted.
// gcc: incompatible
// clang: incompatible
#include <wakelings/sleep.h>

WkSleep nap(void) {
#ifdef TRAP
    return wk_sleep_until(wk_millis(100));
#else
    return wk_sleep(wk_millis(100));
#endif
}
