// TCP has timers and threads of its own in the kernel, so these tests run in real time.
#include "../io_fixture.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <wakelings/executor.h>
#include <wakelings/io_whole.h>
#include <wakelings/join.h>
#include <wakelings/memory.h>
#include <wakelings/timeout.h>

static WkListener listener;

WK_TIMEOUT(TimedRead, WkRead);
WK_JOIN(Meeting, WkAccept, WkConnect);

// Connects `near` and `far` through a new listener, which it closes again.
static void meet_at(WkAddress address) {
    expect_ok(wk_listen(&listener, address), "listening");
    Meeting both = wk_join(Meeting, wk_accept(&listener), wk_connect(listener.address));
    wk_run(&both.future);
    expect_ok(both.output.left.error, "the accept");
    expect_ok(both.output.right.error, "the connect");
    near = both.output.left.io;
    far = both.output.right.io;
    wk_listener_close(&listener);
}

static WkConnection run_connect(WkAddress address) {
    WkConnect connect = wk_connect(address);
    wk_run(&connect.future);
    return connect.output;
}

static void await_arrival(short events) {
    EXPECT_EQ(poll(&(struct pollfd){near.fd, events, 0}, 1, -1), 1, "the result of poll");
}

WK_JOIN(Transfer, WkWriteAll, WkReadExact);

static void expect_megabytes_to_cross(void) {
    enum { SIZE = 8 << 20 };
    char *sent = wk_alloc(SIZE), *received = wk_alloc(SIZE);
    for (int i = 0; i < SIZE; i++) {
        sent[i] = (char)(i % 251);
    }
    Transfer both =
        wk_join(Transfer, wk_write_all(&far, sent, SIZE), wk_read_exact(&near, received, SIZE));
    wk_run(&both.future);
    expect_result(both.output.left, SIZE, 0);
    expect_result(both.output.right, SIZE, 0);
    EXPECT(memcmp(sent, received, SIZE) == 0, "the bytes changed on the way");
    wk_free(sent);
    wk_free(received);
    tear_down();
}

TEST(megabytes_cross_tcp_in_short_writes) {
    meet_at(wk_loopback(0));
    expect_ok(wk_tcp_nodelay(&far), "setting TCP_NODELAY");
    expect_megabytes_to_cross();
}

TEST(megabytes_cross_a_unix_socket_with_a_path) {
    char folder[] = "/tmp/wakelings-XXXXXX", path[64];
    EXPECT(mkdtemp(folder) != NULL, "the test could not make a folder");
    snprintf(path, sizeof path, "%s/a socket", folder);
    WkAddress address;
    expect_ok(wk_unix_address(&address, path), "making the address");
    meet_at(address);
    unlink(path);
    rmdir(folder);
    EXPECT_EQ(run_connect(address).error, ENOENT, "the error once the path has gone");
    expect_megabytes_to_cross();
}

TEST(megabytes_cross_a_pipe_on_the_reactor_thread) {
    expect_ok(wk_pipe(&near, &far), "opening a pipe");
    start_reactor();
    expect_megabytes_to_cross();
}

TEST(a_cancelled_accept_leaves_its_client_for_the_next) {
    expect_ok(wk_listen(&listener, wk_loopback(0)), "listening");
    start_reactor();
    LabWaker *waker = lab_waker("task");
    WkAccept accept = wk_accept(&listener);
    EXPECT_PENDING(&accept.future, waker);
    far = dial(&listener);
    lab_await_wake(waker);
    wk_drop(&accept.future);

    accept = wk_accept(&listener);
    lab_run(&accept.future);
    expect_ok(accept.output.error, "the next accept");
    near = accept.output.io;
    wk_listener_close(&listener);
    tear_down();
}

TEST(a_busy_port_and_a_closed_one_are_errors) {
    expect_ok(wk_listen(&listener, wk_loopback(0)), "listening");
    WkListener second;
    EXPECT_EQ(wk_listen(&second, listener.address), EADDRINUSE, "the error of a second listener");
    wk_listener_close(&listener);

    WkAddress deaf = wk_loopback(0);
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT(bind(fd, &deaf.any, deaf.size) == 0 && getsockname(fd, &deaf.any, &deaf.size) == 0,
           "the test could not take a port");
    const WkConnection refused = run_connect(deaf);
    EXPECT_EQ(refused.error, ECONNREFUSED, "the error of connecting");
    EXPECT(refused.io.kind == NULL, "a refused connection is open");
    close(fd);
}

TEST(a_full_unix_queue_refuses_instead_of_hanging) {
    listen_locally(&listener);
    listen(listener.socket.fd, 0);
    far = dial(&listener);
    EXPECT_EQ(run_connect(listener.address).error, ECONNREFUSED, "the error");
    wk_listener_close(&listener);
    tear_down();
}

TEST(a_reset_is_returned) {
    meet_at(wk_loopback(0));
    setsockopt(far.fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    peer_hangs_up();
    char byte = 0;
    WkRead read = wk_read(&near, &byte, 1);
    wk_run(&read.future);
    expect_result(read.output, 0, ECONNRESET);
    tear_down();
}

// Leaves `near` drained and watched, with the next event still to be fetched by `executor`.
static void drain_on(WkExecutor *executor) {
    char byte = 0;
    TimedRead read = wk_timeout(TimedRead, wk_millis(2), wk_read(&near, &byte, 1));
    wk_block_on(executor, &read.future);
    EXPECT(read.output.elapsed, "a read of nothing finished");
}

TEST(the_end_is_seen_when_it_comes_in_one_event_with_the_last_bytes) {
    meet_at(wk_loopback(0));
    WkExecutor *executor = wk_executor_new();
    drain_on(executor);
    peer_sends("bye");
    peer_hangs_up();
    await_arrival(POLLRDHUP);

    WkBuffer text = {0};
    WkReadToEnd read = wk_read_to_end(&near, &text);
    wk_block_on(executor, &read.future);
    expect_result(read.output, 3, 0);
    wk_buffer_free(&text);
    wk_executor_destroy(executor);
    tear_down();
}

TEST(bytes_behind_an_urgent_mark_are_not_stranded) {
    meet_at(wk_loopback(0));
    expect_ok(wk_tcp_nodelay(&far), "setting TCP_NODELAY");
    WkExecutor *executor = wk_executor_new();
    drain_on(executor);
    EXPECT_EQ(send(far.fd, "ab!", 3, MSG_OOB), 3, "the count of the urgent write");
    peer_sends("cd");
    await_arrival(POLLPRI);

    char text[5] = "";
    WkReadExact read = wk_read_exact(&near, text, 4);
    wk_block_on(executor, &read.future);
    EXPECT_STR(text, "abcd", "what was read");
    wk_executor_destroy(executor);
    tear_down();
}

static void ignore(int number) {
    (void)number;
}

static void *interrupt_then_send(void *sleeper) {
    for (int i = 0; i < 20; i++) {
        pthread_kill(*(pthread_t *)sleeper, SIGUSR1);
        usleep(500);
    }
    peer_sends("x");
    return NULL;
}

TEST(signals_that_interrupt_the_idle_executor_do_no_harm) {
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = ignore}, NULL);
    open_pair();
    pthread_t self = pthread_self(), thread;
    pthread_create(&thread, NULL, interrupt_then_send, &self);
    char byte = 0;
    WkRead read = wk_read(&near, &byte, 1);
    wk_run(&read.future);
    pthread_join(thread, NULL);
    expect_result(read.output, 1, 0);
    tear_down();
}

TEST(addresses_are_checked) {
    WkAddress address;
    expect_ok(wk_tcp_address(&address, "::1", 80), "an IPv6 address");
    EXPECT_EQ(wk_address_port(&address), 80, "its port");
    expect_ok(wk_tcp_address(&address, "127.0.0.1", 65535), "an IPv4 address");
    EXPECT_EQ(wk_address_port(&address), 65535, "its port");
    EXPECT_EQ(wk_tcp_address(&address, "localhost", 80), EINVAL, "the error for a name");
    EXPECT_EQ(wk_listen(&listener, address), EAFNOSUPPORT, "the error of listening there");

    char path[109] = "";
    EXPECT_EQ(wk_unix_address(&address, path), EINVAL, "the error for an empty path");
    memset(path, 'a', 107);
    expect_ok(wk_unix_address(&address, path), "the longest path");
    path[107] = 'a';
    EXPECT_EQ(wk_unix_address(&address, path), ENAMETOOLONG, "the error for a longer one");
}
