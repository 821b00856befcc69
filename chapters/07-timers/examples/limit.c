// A reply that takes longer than we are willing to wait.
#include <stdio.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/timeout.h>

typedef struct {
    WkFuture future;
    WkSleep thinking;
    int output;
} Reply;

ASYNC(Reply) {
    AWAIT(self->thinking, wk_sleep(wk_millis(500)));
    RETURN(42);
}
END_ASYNC

WK_TIMEOUT(TimedReply, Reply);

int main(void) {
    TimedReply reply = wk_timeout(TimedReply, wk_millis(100), WK_NEW(Reply));
    wk_run(&reply.future);
    if (reply.output.elapsed) {
        puts("no reply in time");
    } else {
        printf("the reply is %d\n", reply.output.value);
    }
}
