// The library's own suite, with this chapter's rules for the mistakes that it finds.
#include "../library/timers.c" // NOLINT(bugprone-suspicious-include)

LAB_MISTAKE("spinning", NULL,
            "Round the limit up, and set none when no sleep is waiting. A limit of 0 brings the "
            "executor straight back.",
            "07-timers.md#the-executor-keeps-the-time");
