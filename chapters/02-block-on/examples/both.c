// A join polls each of its unfinished children in every poll.
#include "01-poll/numbers.h"
#include "02-block-on/spin-on.h"

#include <stdio.h>
#include <wakelings/join.h>

WK_JOIN(Both, ToyLoad, ToyTransform);

int main(void) {
    Both both = wk_join(Both, toy_load(4), toy_transform(6));
    toy_spin(&both.future);
    printf("%d and %d\n", both.output.left, both.output.right);
    return 0;
}
