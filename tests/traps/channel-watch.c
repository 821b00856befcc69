// A first value of the wrong type for a watch.
// gcc: not of the type the channel carries
// clang: not of the type the channel carries
#include <wakelings/watch.h>

void use(WkWatch(int) *watch) {
#ifdef TRAP
    *watch = wk_watch(int, 0.5);
#else
    *watch = wk_watch(int, 0);
#endif
}
