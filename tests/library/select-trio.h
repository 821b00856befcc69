// A select of three branches, A, B and C, which a test sets up as data and reads in the journal.
#ifndef TESTS_SELECT_TRIO_H
#define TESTS_SELECT_TRIO_H

#include "journal.h"

#include <wakelings/select.h>

typedef struct {
    int pendings;
    bool off;    // its precondition is false
    bool misses; // its pattern is false
} Plan;

typedef struct {
    WkFuture future;
    WkSelect select;
    Plan *plan;
    Noted a, b, c;
    int output; // the branch that won, or ELSE_RAN
} Trio;

enum { ELSE_RAN = 3 };

static inline bool guard(const char *name, Plan plan) {
    journal_add("if", name);
    return !plan.off;
}

static inline int handle(const char *name, int branch) {
    journal_add("!", name);
    return branch;
}

#define TRIO_BRANCH(slot, name, index)                                                \
    ON(self->slot, noted(name, self->plan[index].pendings, self->plan[index].misses), \
       IF(guard(name, self->plan[index])), MATCH(self->slot.output == 0)) {           \
        RETURN(handle(name, index));                                                  \
    }
#define TRIO_BRANCHES TRIO_BRANCH(a, "A", 0) TRIO_BRANCH(b, "B", 1) TRIO_BRANCH(c, "C", 2)

typedef Trio Fair, Biased;

// clang-format off
ASYNC(Fair) {
    SELECT(self->select)
    TRIO_BRANCHES
    ELSE { RETURN(handle("else", ELSE_RAN)); }
    END_SELECT
}
END_ASYNC

ASYNC(Biased) {
    SELECT_BIASED(self->select)
    TRIO_BRANCHES
    ELSE { RETURN(handle("else", ELSE_RAN)); }
    END_SELECT
}
END_ASYNC
// clang-format on

// What every entry writes before its first poll.
#define ENTRY "ifA ifB ifC +A +B +C "

#endif
