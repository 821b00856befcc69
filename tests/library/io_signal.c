#include "io_fixture.h"

#include <signal.h>
#include <wakelings/io_signal.h>

static bool is_pending(WkSignal *listener) {
    WkSignalRecv recv = wk_signal_recv(listener);
    const WkPoll answer = lab_poll(&recv.future, lab_waker("task"));
    wk_drop(&recv.future);
    return answer == WK_PENDING;
}

// The descriptor that all listeners share outlives each test.
TEST(deliveries_merge_survive_a_cancellation_and_miss_later_listeners, .allow = "descriptor-leak",
     .schedules = 30) {
    start_reactor();
    WkSignal listeners[3];
    expect_ok(wk_signal_listen(&listeners[0], SIGTERM), "listening");
    expect_ok(wk_signal_listen(&listeners[1], SIGTERM), "listening");
    WkSignalRecv recv = wk_signal_recv(&listeners[0]);
    EXPECT_PENDING(&recv.future, lab_waker("task"));
    for (int i = 0; i < 3; i++) {
        raise(SIGTERM);
    }
    wk_drop(&recv.future);
    expect_ok(wk_signal_listen(&listeners[2], SIGTERM), "listening");

    for (int i = 0; i < 2; i++) {
        recv = wk_signal_recv(&listeners[i]);
        lab_run(&recv.future);
        expect_result(recv.output, 0, 0);
    }
    for (int i = 0; i < 3; i++) {
        EXPECT(is_pending(&listeners[i]), "listener %d has an event too many", i);
        wk_signal_close(&listeners[i]);
    }
    raise(SIGTERM); // The default action would end the test here.
    wk_reactor_stop_thread();
}

TEST(signals_that_cannot_be_awaited_are_refused, .allow = "descriptor-leak") {
    const int numbers[] = {-1, 0, SIGKILL, SIGSTOP, SIGSEGV, SIGFPE, NSIG};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        WkSignal listener;
        EXPECT_EQ(wk_signal_listen(&listener, numbers[i]), EINVAL, "the error for %d", numbers[i]);
        EXPECT(listener.bell.kind == NULL, "a refused listener is open");
    }
}
