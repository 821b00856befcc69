// A pointer of another type, about which C would only warn.
// gcc: not of the type the channel carries
// clang: not of the type the channel carries
#include <wakelings/mpsc.h>

typedef const char *Text;
WK_VALUE(Text);
WK_MPSC_OF(Text);

void use(WkSender(Text) *sender) {
#ifdef TRAP
    wk_blocking_send(sender, &(int){1});
#else
    wk_blocking_send(sender, "text");
#endif
}
