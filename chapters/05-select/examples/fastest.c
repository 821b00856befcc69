// A race, where both futures give the same type and it does not matter which won.
#include "03-waker/block-on.h"
#include "05-select/chore.h"
#include "05-select/race.h"

#include <stdio.h>
#include <wakelings/race.h>

WK_RACE(Ride, ToyChore, ToyChore);

int main(void) {
    const int boxed = toy_block_on(
        toy_race(wk_box(int, toy_chore("bus", 300)), wk_box(int, toy_chore("tram", 200))));
    printf("toy_race waited %d ms\n", boxed);
    const int typed = toy_block_on(wk_race(Ride, toy_chore("taxi", 100), toy_chore("boat", 400)));
    printf("wk_race waited %d ms\n", typed);
    return 0;
}
