// A journal of words, for tests of the order in which things happen.
#ifndef TESTS_JOURNAL_H
#define TESTS_JOURNAL_H

#include <lab/lab.h>
#include <stdio.h>

static char journal[1024];

static inline void journal_add(const char *verb, const char *name) {
    const size_t used = strlen(journal);
    snprintf(journal + used, sizeof journal - used, "%s%s%s", used > 0 ? " " : "", verb, name);
}

// Checks what has been written since the last check.
#define EXPECT_JOURNAL(expected) (EXPECT_STR(journal, expected, "the journal"), journal[0] = '\0')

// A future that writes what is done to it: "+A" built, "?A" polled, "-A" dropped, "xA" discarded.
typedef struct {
    WkFuture future;
    const char *name;
    int pendings;
    int output;
} Noted;

enum { NEVER = 1 << 30 };

static inline WkPoll noted_poll(Noted *self, WkContext *cx) {
    (void)cx;
    journal_add("?", self->name);
    return self->pendings-- > 0 ? WK_PENDING : WK_READY;
}

static inline void noted_drop(Noted *self) {
    journal_add("-", self->name);
}

static inline void noted_discard(Noted *self) {
    journal_add("x", self->name);
}

WK_FUTURE(Noted, .poll = noted_poll, .drop = noted_drop, .discard = noted_discard);

static inline Noted noted(const char *name, int pendings, int value) {
    journal_add("+", name);
    return WK_NEW(Noted, .name = name, .pendings = pendings, .output = value);
}

#endif
