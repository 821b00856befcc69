// A pattern that misses disables its branch. It does not ask for another item.
#include "05-select/chore.h"
#include "05-select/run.h"

#include <stdio.h>
#include <wakelings/iter.h>
#include <wakelings/select.h>

static const int one_two[] = {1, 2};

typedef struct {
    WkFuture future;
    WkIter(int) numbers;
    WkSelect select;
    WkNext(int) next;
    ToyChore timer;
} Picky;

ASYNC(Picky) {
    self->numbers = wk_iter(int, one_two, 2);
    SELECT(self->select)
    ON(self->next, wk_next(&self->numbers), MATCH(self->next.output.value == 2)) {
        puts("got 2");
    }
    ON(self->timer, toy_chore("timer", 100)) {
        puts("the timer rang");
    }
    ELSE {
        puts("else");
    }
    END_SELECT
}
END_ASYNC

int main(void) {
    toy_run(WK_NEW(Picky));
    return 0;
}
