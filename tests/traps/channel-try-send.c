// A long sent to a queue of int. An int sent to a queue of long is fine.
// gcc: not of the type the channel carries
// clang: not of the type the channel carries
#include <wakelings/mpsc.h>

WK_VALUE(long);
WK_MPSC_OF(long);

void use(WkSender(int) *narrow, WkSender(long) *wide) {
#ifdef TRAP
    wk_try_send(narrow, 1L);
    wk_try_send(wide, 1);
#else
    wk_try_send(narrow, 1);
    wk_try_send(wide, 1);
#endif
}
