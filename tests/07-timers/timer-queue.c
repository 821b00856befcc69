// The library's own suite, with this chapter's rules for the mistakes that it finds.
#include "../library/timer_queue.c" // NOLINT(bugprone-suspicious-include)

LAB_MISTAKE("wrong-time", NULL,
            "A bucket's `earliest` is the least deadline added since it was last empty, and the "
            "bucket is spread out when that time has come.",
            "07-timers.md#sorting-at-the-last-moment");
