// A countdown
//
// Write the poll function, and the constructor, which builds the future with WK_NEW.
// toy_countdown(polls, value) answers WK_PENDING to its first `polls` polls, and WK_READY to the
// next, with `value` as its output. The struct is in chapters/01-poll/countdown.h.
//
// Read:   book/01-poll.md#asking-instead-of-waiting
// Check:  ./learn check 01-poll/countdown

#include "01-poll/countdown.h"

static WkPoll countdown_poll(ToyCountdown *self, WkContext *cx) {
    wk_todo();
}

WK_FUTURE(ToyCountdown, .poll = countdown_poll);

ToyCountdown toy_countdown(int polls, int value) {
    wk_todo();
}
