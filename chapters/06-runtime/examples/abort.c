// When an aborted task really ends.
#include "06-runtime/hog.h"

#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/task.h>
#include <wakelings/yield.h>

static ToyDispenser empty;

typedef struct {
    WkFuture future;
    ToyTicket ticket;
    WkUnit output;
} Customer;

static void go_home(Customer *self) {
    (void)self;
    puts("the customer cleans up");
}

ASYNC(Customer, .cleanup = go_home) {
    AWAIT(self->ticket, toy_ticket(&empty));
    puts("the customer is served");
}
END_ASYNC

typedef struct {
    WkFuture future;
    WkJoinHandle(WkUnit) customer;
    WkYield yield;
    WkUnit output;
} Root;

ASYNC(Root) {
    self->customer = wk_spawn(WkUnit, WK_NEW(Customer));
    AWAIT(self->yield, wk_yield());
    wk_abort(&self->customer);
    puts("wk_abort has returned");
    AWAIT_LENT(self->customer);
    wk_drop(&self->customer.future);
    puts(self->customer.output.some ? "finished" : "cancelled");
}
END_ASYNC

int main(void) {
    Root root = WK_NEW(Root);
    wk_run(&root.future);
}
