// The library's own suite, with this chapter's rules for the mistakes that it finds.
#include "../library/sleep.c" // NOLINT(bugprone-suspicious-include)

LAB_MISTAKE("starvation", NULL,
            "Ask for the budget before answering Ready, and spend one unit on it.",
            "06-runtime.md#the-budget");
LAB_MISTAKE("use-after-free", NULL,
            "The queue points into the sleep, so the sleep must leave the queue before it goes.",
            "07-timers.md#a-sleep-is-its-own-timer");
LAB_MISTAKE("poll-after-ready", NULL,
            "A sleep that has been reset may be polled again, and allow_polls tells the checks so.",
            "07-timers.md#a-sleep-is-its-own-timer");
