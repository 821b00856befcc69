// A double sent to a queue of int, which C would convert in silence.
// gcc: not of the type the channel carries
// clang: not of the type the channel carries
#include <wakelings/mpsc.h>

void use(WkSender(int) *sender, WkSend(int) *send) {
#ifdef TRAP
    *send = wk_send(sender, 1.5);
#else
    *send = wk_send(sender, 1);
#endif
}
