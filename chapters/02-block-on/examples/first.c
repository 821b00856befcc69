// The smallest async function, and an executor to run it.
#include "02-block-on/spin-on.h"

#include <stdio.h>
#include <wakelings/async.h>

typedef struct {
    WkFuture future;
    int output;
} GetOne;

ASYNC(GetOne) {
    puts("the body runs");
    RETURN(1);
}
END_ASYNC

int main(void) {
    const GetOne future = WK_NEW(GetOne);
    puts("the future is built");
    printf("its output is %d\n", toy_spin_on(future));
    return 0;
}
