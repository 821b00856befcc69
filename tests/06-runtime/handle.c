// The library's own suite, with this chapter's rules for the mistakes that it finds.
#include "../library/handle.c" // NOLINT(bugprone-suspicious-include)

LAB_MISTAKE("leak", NULL,
            "Whichever comes second, the task's end or the handle's, releases the task and any "
            "output that is left in it.",
            "06-runtime.md#handles");
LAB_MISTAKE("starvation", NULL,
            "Ask for the budget before taking an output, and spend one unit on taking it.",
            "06-runtime.md#the-budget");
