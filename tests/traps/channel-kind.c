// A watch's sender used as a broadcast's.
// gcc: is_WkBroadcast
// clang: is_WkBroadcast
#include <wakelings/channel_stream.h>

void use(WkWatchSender(int) *sender) {
#ifdef TRAP
    wk_broadcast_send(sender, 1);
#else
    wk_watch_send(sender, 1);
#endif
}
