// Text sent through a slot for an int.
// gcc: not of the type the channel carries
// clang: not of the type the channel carries
#include <wakelings/mpsc.h>

void use(WkSlot(int) *slot) {
#ifdef TRAP
    wk_slot_send(slot, "one");
#else
    wk_slot_send(slot, 1);
#endif
}
