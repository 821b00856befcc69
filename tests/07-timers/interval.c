// The library's own suite, with this chapter's rules for the mistakes that it finds.
#include "../library/interval.c" // NOLINT(bugprone-suspicious-include)

LAB_MISTAKE("wrong-time", NULL,
            "Count the next tick from the time for which this one was scheduled, unless it is late "
            "and the policy says otherwise.",
            "07-timers.md#intervals");
