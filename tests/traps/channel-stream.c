// A stream of int from a queue of long.
// gcc: needs a pointer to
// clang: needs a pointer to
#include <wakelings/channel_stream.h>

WK_VALUE(long);
WK_MPSC_OF(long);

#ifdef TRAP
typedef WkReceiver(long) Receiver;
#else
typedef WkReceiver(int) Receiver;
#endif

WkChannelStream(int) stream_of(Receiver *receiver) {
    return wk_mpsc_stream(int, receiver);
}
