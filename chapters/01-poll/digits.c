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
    // Only now is the future pinned, so only now may it point into itself.
    if (self->cursor == NULL) self->cursor = self->text;
    if (*self->cursor == '\0') return WK_READY;
    self->output += *self->cursor++ - '0';
    return WK_PENDING;
}

WK_FUTURE(AddDigits, .poll = add_digits_poll);

WkBox(int) toy_add_digits(unsigned number) {
    AddDigits sum = WK_NEW(AddDigits);
    snprintf(sum.text, sizeof sum.text, "%u", number);
    return wk_box(int, sum);
}
