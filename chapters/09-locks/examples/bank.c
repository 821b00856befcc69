// Every lock in one program: a door, two tellers, a mutex for each account, and an audit.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/mutex.h>
#include <wakelings/notify.h>
#include <wakelings/rwlock.h>
#include <wakelings/task.h>
#include <wakelings/timeout.h>

enum { ACCOUNTS = 4, CUSTOMERS = 5 };

static struct {
    WkMutex mutex;
    int balance;
} accounts[ACCOUNTS] = {
    {WK_MUTEX_INIT, 100}, {WK_MUTEX_INIT, 100}, {WK_MUTEX_INIT, 100}, {WK_MUTEX_INIT, 100}};

static WkNotify door = WK_NOTIFY_INIT;
static WkSemaphore tellers = WK_SEMAPHORE_INIT(2);
static WkRwLock books = WK_RWLOCK_INIT; // transfers share it, and an audit has it alone

typedef struct {
    const char *name;
    int from, to, amount;
    uint64_t patience_ms;
} Order;

static const Order orders[CUSTOMERS] = {
    {"Ada", 0, 1, 30, 1000}, {"Ben", 1, 0, 10, 1000}, {"Cy", 2, 3, 50, 50},
    {"Dot", 2, 3, 20, 1000}, {"Eve", 3, 0, 40, 1000},
};

WK_TIMEOUT(Queueing, WkAcquire);

typedef struct {
    WkFuture future;
    Order order;
    WkNotified opening;
    Queueing teller;
    WkAcquire books, lower, higher;
    WkSleep paperwork;
    WkUnit output;
} Customer;

static void go_home(Customer *self) {
    wk_permit_release(&self->higher.output);
    wk_permit_release(&self->lower.output);
    wk_permit_release(&self->books.output);
    wk_permit_release(&self->teller.output.value);
    wk_drop(&self->opening.future);
}

// The mutex of the order's lower-numbered account, or of its higher.
static WkMutex *mutex_of(const Order *order, bool lower) {
    return &accounts[(order->from < order->to) == lower ? order->from : order->to].mutex;
}

ASYNC(Customer, .cleanup = go_home) {
    AWAIT_LENT(self->opening);
    AWAIT(self->teller,
          wk_timeout(Queueing, wk_millis(self->order.patience_ms), wk_acquire(&tellers, 1)));
    if (self->teller.output.elapsed) {
        printf("%s is tired of queueing, and leaves\n", self->order.name);
        RETURN();
    }
    AWAIT(self->books, wk_rwlock_read(&books));
    AWAIT(self->lower, wk_mutex_lock(mutex_of(&self->order, true)));
    AWAIT(self->higher, wk_mutex_lock(mutex_of(&self->order, false)));
    accounts[self->order.from].balance -= self->order.amount;
    AWAIT(self->paperwork, wk_sleep(wk_millis(100)));
    accounts[self->order.to].balance += self->order.amount;
    printf("%s has moved %d\n", self->order.name, self->order.amount);
}
END_ASYNC

static int total(void) {
    int sum = 0;
    for (int i = 0; i < ACCOUNTS; i++) sum += accounts[i].balance;
    return sum;
}

typedef struct {
    WkFuture future;
    WkSleep pause;
    WkAcquire audit, closing;
    WkUnit output;
} Manager;

static void lock_up(Manager *self) {
    wk_permit_release(&self->audit.output);
    wk_permit_release(&self->closing.output);
}

ASYNC(Manager, .cleanup = lock_up) {
    {
        for (int i = 0; i < CUSTOMERS; i++) {
            wk_spawn_detached(WK_NEW(Customer, .order = orders[i], .opening = wk_notified(&door)));
        }
    }
    wk_notify_all(&door);
    AWAIT(self->pause, wk_sleep(wk_millis(75)));
    printf("a glance at the accounts finds %d\n", total());
    AWAIT(self->audit, wk_rwlock_write(&books));
    printf("the audit finds %d\n", total());
    wk_permit_release(&self->audit.output);
    AWAIT(self->closing, wk_acquire(&tellers, 2));
    printf("the bank closes with %d\n", total());
}
END_ASYNC

int main(void) {
    Manager manager = WK_NEW(Manager);
    wk_run(&manager.future);
}
