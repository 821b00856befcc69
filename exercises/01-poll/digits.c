// A future that points into itself
//
// This future should add up the digits of a number, one in each poll. It looks right, and reads
// memory that is not its own. Find out why, and repair it. You may change the struct.
//
// Read:   book/01-poll.md#pinning
// Check:  ./learn check 01-poll/digits

#include "01-poll/digits.h"

#include <stdio.h>

typedef struct {
    WkFuture future;
    char text[16];
    const char *cursor; // the next digit in `text`
    int output;
} AddDigits;

static WkPoll add_digits_poll(AddDigits *self, WkContext *cx) {
    (void)cx;
    if (*self->cursor == '\0') return WK_READY;
    self->output += *self->cursor++ - '0';
    return WK_PENDING;
}

WK_FUTURE(AddDigits, .poll = add_digits_poll);

WkBox(int) toy_add_digits(unsigned number) {
    AddDigits sum = WK_NEW(AddDigits);
    snprintf(sum.text, sizeof sum.text, "%u", number);
    sum.cursor = sum.text;
    return wk_box(int, sum);
}
