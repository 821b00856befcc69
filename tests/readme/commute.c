#include <stdio.h>
#include <wakelings/executor.h>
#include <wakelings/select.h>
#include <wakelings/sleep.h>

typedef struct {
    WkFuture future;
    WkSelect select;
    WkSleep bus, tram;
} Commute;

ASYNC(Commute) {
    SELECT(self->select)
    ON(self->bus, wk_sleep(wk_seconds(30))) puts("took the bus");
    ON(self->tram, wk_sleep(wk_millis(20))) puts("took the tram");
    END_SELECT
}
END_ASYNC

int main(void) {
    Commute commute = WK_NEW(Commute);
    wk_run(&commute.future);
    return 0;
}
