// A send through the receiving end.
// gcc: wrong end
// clang: wrong end
#include <wakelings/mpsc.h>

void use(WkMpsc(int) *queue) {
#ifdef TRAP
    wk_try_send(&queue->receiver, 1);
#else
    wk_try_send(&queue->sender, 1);
#endif
}
