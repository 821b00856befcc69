// A select of two branches: the first to finish wins, and the other is cancelled.
#include "05-select/chore.h"
#include "05-select/run.h"

#include <stdio.h>
#include <wakelings/select.h>

typedef struct {
    WkFuture future;
    WkSelect select;
    ToyChore bus, tram;
} Commute;

ASYNC(Commute) {
    SELECT(self->select)
    ON(self->bus, toy_chore("bus", 300)) {
        puts("took the bus");
    }
    ON(self->tram, toy_chore("tram", 200)) {
        puts("took the tram");
    }
    END_SELECT
}
END_ASYNC

int main(void) {
    toy_run(WK_NEW(Commute));
    return 0;
}
