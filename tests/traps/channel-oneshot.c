// Text sent to a oneshot of int.
// gcc: not of the type the channel carries
// clang: not of the type the channel carries
#include <wakelings/oneshot.h>

void use(WkOneshotSender(int) *sender) {
#ifdef TRAP
    wk_oneshot_send(sender, "one");
#else
    wk_oneshot_send(sender, 1);
#endif
}
