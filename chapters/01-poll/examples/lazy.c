// Building a future runs none of it.
#include <stdio.h>
#include <wakelings/future.h>

typedef struct {
    WkFuture future;
    const char *name;
} Greet;

static WkPoll greet_poll(Greet *self, WkContext *cx) {
    (void)cx;
    printf("hello, %s\n", self->name);
    return WK_READY;
}

WK_FUTURE(Greet, .poll = greet_poll);

static Greet greet(const char *name) {
    return WK_NEW(Greet, .name = name);
}

int main(void) {
    WkContext cx = {.waker = wk_noop_waker()};
    Greet sun = greet("sun");
    Greet moon = greet("moon");
    puts("built both");
    wk_poll(&moon.future, &cx);
    wk_drop(&moon.future);
    wk_drop(&sun.future);
    return 0;
}
