// An async block captures a variable by copying it, or by pointing to it.
#include "02-block-on/spin-on.h"

#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    int copied;
    const int *borrowed;
    WkUnit output;
} Block;

ASYNC(Block) {
    printf("copied %d, borrowed %d\n", self->copied, *self->borrowed);
}
END_ASYNC

int main(void) {
    int eggs = 6;
    const Block block = WK_NEW(Block, .copied = eggs, .borrowed = &eggs);
    eggs = 2;
    toy_spin_on(block);
    return 0;
}
