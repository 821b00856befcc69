// A double sent to a broadcast of int.
// gcc: not of the type the channel carries
// clang: not of the type the channel carries
#include <wakelings/broadcast.h>

void use(WkBroadcastSender(int) *sender) {
#ifdef TRAP
    wk_broadcast_send(sender, 1.5);
#else
    wk_broadcast_send(sender, 1);
#endif
}
