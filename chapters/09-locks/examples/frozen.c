// Two tasks hold a pthread mutex across an await. It is the error-checking kind, which reports
// what the ordinary kind would do in silence.
#include <pthread.h>
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/join.h>
#include <wakelings/sleep.h>

static pthread_mutex_t mutex;
static int balance = 100;

typedef struct {
    WkFuture future;
    const char *name;
    WkSleep approval;
    WkUnit output;
} Withdraw;

ASYNC(Withdraw) {
    if (pthread_mutex_lock(&mutex) != 0) {
        printf("%s: deadlock, this thread holds the mutex already\n", self->name);
        RETURN();
    }
    if (balance >= 80) {
        printf("%s: there is enough, asking for approval\n", self->name);
        AWAIT(self->approval, wk_sleep(wk_millis(10)));
        balance -= 80;
    }
    pthread_mutex_unlock(&mutex);
}
END_ASYNC

WK_JOIN(Both, Withdraw, Withdraw);

int main(void) {
    pthread_mutexattr_t checked;
    pthread_mutexattr_init(&checked);
    pthread_mutexattr_settype(&checked, PTHREAD_MUTEX_ERRORCHECK);
    pthread_mutex_init(&mutex, &checked);
    pthread_mutexattr_destroy(&checked);

    Both both = wk_join(Both, WK_NEW(Withdraw, .name = "Ada"), WK_NEW(Withdraw, .name = "Ben"));
    wk_run(&both.future);
    pthread_mutex_destroy(&mutex);
}
