// A select, as a plain function over an array of branches.
#ifndef TOY_SELECT_H
#define TOY_SELECT_H

#include <wakelings/box.h>

typedef struct {
    WkBox(int) *box;             // the branch's future
    bool lent;                   // somebody else will drop it
    bool disabled;               // its precondition was false, or its pattern has missed
    bool (*pattern)(int output); // null accepts any output
} ToyBranch;

enum { TOY_SELECT_PENDING = -1, TOY_SELECT_ELSE = -2 };

// One poll of a select. Returns the index of the branch that won, TOY_SELECT_ELSE if every branch
// is disabled, or TOY_SELECT_PENDING. Unless it is pending, it has called toy_select_drop.
int toy_select_poll(ToyBranch *branches, int count, bool biased, WkContext *cx);

// Drops the futures that are not lent, from the top. Call it yourself to cancel a pending select.
void toy_select_drop(const ToyBranch *branches, int count);

#endif
