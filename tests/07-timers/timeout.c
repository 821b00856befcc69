// The library's own suite, with this chapter's rules for the mistakes that it finds.
#include "../library/timeout.c" // NOLINT(bugprone-suspicious-include)

LAB_MISTAKE("starvation", NULL,
            "The inner future spends the task's budget, and the limit is polled on what there was "
            "before that.",
            "07-timers.md#timeouts");
