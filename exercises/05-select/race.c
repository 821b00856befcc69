// Race
//
// Write race_poll and race_drop, by hand. The race gives the output of whichever child finishes
// first; in a tie, either may win, but only one may finish. It drops both children before it
// answers Ready, and if it is cancelled it drops them then. See chapters/05-select/race.h.
//
// Read:   book/05-select.md#dropping-the-losers
// Check:  ./learn check 05-select/race

#include "05-select/race.h"

static void race_drop(ToyRace *self) {
    wk_todo();
}

static WkPoll race_poll(ToyRace *self, WkContext *cx) {
    wk_todo();
}

WK_FUTURE(ToyRace, .poll = race_poll, .drop = race_drop);

ToyRace toy_race(WkBox(int) left, WkBox(int) right) {
    return WK_NEW(ToyRace, .left = left, .right = right);
}
