// Every branch is disabled, one by its precondition and one by its pattern, and there is no else.
#include "01-poll/ready.h"
#include "05-select/run.h"

#include <wakelings/select.h>

typedef struct {
    WkFuture future;
    WkSelect select;
    ToyReady first, second;
} NothingLeft;

ASYNC(NothingLeft) {
    SELECT(self->select)
    ON(self->first, toy_ready(1), IF(false)) {
    }
    ON(self->second, toy_ready(2), MATCH(self->second.output == 3)) {
    }
    END_SELECT
}
END_ASYNC

int main(void) {
    toy_run(WK_NEW(NothingLeft));
    return 0;
}
