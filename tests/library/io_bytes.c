#include "io_fixture.h"

#include <pthread.h>
#include <signal.h>
#include <wakelings/async.h>
#include <wakelings/executor.h>
#include <wakelings/io_whole.h>
#include <wakelings/join.h>
#include <wakelings/yield.h>

static char bytes[16];

static WkIoResult run_read(const WkIo *io, size_t size) {
    memset(bytes, 0, sizeof bytes);
    WkRead read = wk_read(io, bytes, size);
    lab_run(&read.future);
    return read.output;
}

static WkIoResult run_write(const WkIo *io, const char *text) {
    WkWrite write = wk_write(io, text, strlen(text));
    lab_run(&write.future);
    return write.output;
}

// Polls once, and cancels.
static void cancel_at_pending(WkFuture *future) {
    LabWaker *waker = lab_waker("task");
    EXPECT_PENDING(future, waker);
    wk_drop(future);
}

TEST(a_cancelled_read_has_moved_no_bytes, .schedules = 50) {
    set_up();
    WkRead read = wk_read(&near, bytes, 8);
    EXPECT_PENDING(&read.future, lab_waker("task"));
    peer_sends("abc");
    wk_drop(&read.future);
    expect_result(run_read(&near, 8), 3, 0);
    EXPECT_STR(bytes, "abc", "what the next read got");
    peer_hangs_up();
    expect_result(run_read(&near, 8), 0, 0);
    expect_result(run_read(&near, 8), 0, 0);
    tear_down();
}

TEST(a_cancelled_write_has_moved_no_bytes, .schedules = 20) {
    set_up();
    fill_up(&near);
    WkWrite write = wk_write(&near, "lost", 4);
    cancel_at_pending(&write.future);
    received_by(&far);
    expect_result(run_write(&near, "kept"), 4, 0);
    EXPECT_STR(received_by(&far), "kept", "what the peer got");
    tear_down();
}

TEST(a_cancelled_exact_read_loses_its_count, .schedules = 20) {
    set_up();
    char word[5] = "";
    peer_sends("AB");
    WkReadExact read = wk_read_exact(&near, word, 4);
    cancel_at_pending(&read.future);
    EXPECT_STR(word, "AB", "the buffer after the cancellation");
    peer_sends("CDEFG");
    read = wk_read_exact(&near, word, 4);
    lab_run(&read.future);
    EXPECT_STR(word, "CDEF", "what the retry got");
    peer_hangs_up();
    read = wk_read_exact(&near, word, 4);
    lab_run(&read.future);
    expect_result(read.output, 1, WK_IO_EARLY_END);
    tear_down();
}

TEST(a_cancelled_read_to_end_keeps_all_that_the_buffer_held, .schedules = 20) {
    set_up();
    WkBuffer text = {0};
    wk_buffer_append(&text, "old ", 4);
    peer_sends("AB");
    WkReadToEnd read = wk_read_to_end(&near, &text);
    cancel_at_pending(&read.future);
    EXPECT_STR(wk_buffer_bytes(&text), "old AB", "the text after the cancellation");
    peer_sends("CDE");
    peer_hangs_up();
    read = wk_read_to_end(&near, &text);
    lab_run(&read.future);
    expect_result(read.output, 3, 0);
    EXPECT_STR(wk_buffer_bytes(&text), "old ABCDE", "the text after the retry");
    wk_buffer_free(&text);
    tear_down();
}

TEST(a_cancelled_write_all_repeats_itself_when_retried, .schedules = 20) {
    set_up();
    tap.most = 3;
    tap.after_next_call = fill_up_near;
    WkWriteAll write = wk_write_all(&near, "hello", 5);
    cancel_at_pending(&write.future);
    EXPECT_STR(received_by(&far), "hel", "what the peer got before the cancellation");
    write = wk_write_all(&near, "hello", 5);
    lab_run(&write.future);
    EXPECT_STR(received_by(&far), "hello", "what the peer got after it");

    tap.writes_nothing = true;
    write = wk_write_all(&near, "hello", 5);
    lab_run(&write.future);
    expect_result(write.output, 0, WK_IO_WROTE_NOTHING);
    tear_down();
}

// The test runs once with a pipe and once with sockets.
static void open_either(WkIo *reader, WkIo *writer) {
    expect_ok(lab_choose(2) == 0 ? wk_pipe(reader, writer) : wk_socket_pair(reader, writer),
              "opening");
    start_reactor();
}

TEST(a_hang_up_wakes_a_waiting_read, .schedules = 40, .preemptions = LAB_NO_PREEMPTIONS) {
    open_either(&near, &far);
    LabWaker *waker = lab_waker("task");
    WkRead read = wk_read(&near, bytes, 1);
    EXPECT_PENDING(&read.future, waker);
    peer_hangs_up();
    finish(&read.future, waker);
    expect_result(read.output, 0, 0);
    tear_down();
}

TEST(a_write_to_a_full_pipe_fails_without_sigpipe_when_its_reader_goes, .schedules = 20) {
    signal(SIGPIPE, SIG_DFL);
    expect_ok(wk_pipe(&far, &near), "opening a pipe");
    start_reactor();
    fill_up(&near);
    LabWaker *waker = lab_waker("task");
    WkWrite write = wk_write(&near, "x", 1);
    EXPECT_PENDING(&write.future, waker);
    peer_hangs_up();
    finish(&write.future, waker);
    expect_result(write.output, 0, EPIPE);

    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    EXPECT(sigismember(&blocked, SIGPIPE) == 0, "SIGPIPE was left blocked");
    tear_down();
}

TEST(a_write_to_a_closed_socket_fails_without_sigpipe, .schedules = 1) {
    signal(SIGPIPE, SIG_DFL);
    set_up();
    peer_hangs_up();
    expect_result(run_write(&near, "x"), 0, EPIPE);
    tear_down();
}

TEST(a_shutdown_ends_one_direction_only, .schedules = 1) {
    set_up();
    expect_ok(wk_io_shutdown(&near), "the shutdown");
    expect_result(run_read(&far, 1), 0, 0);
    peer_sends("x");
    expect_result(run_read(&near, 8), 1, 0);
    tear_down();
    EXPECT_EQ(wk_io_shutdown(&near), EBADF, "the error of a shutdown after the close");
}

TEST(a_reused_descriptor_starts_afresh, .schedules = 100) {
    set_up();
    const int number = near.fd;
    WkRead read = wk_read(&near, bytes, 1);
    cancel_at_pending(&read.future);
    peer_hangs_up(); // Its event may be on its way while the number changes hands.
    wk_io_close(&near);

    open_pair();
    EXPECT_EQ(near.fd, number, "the new descriptor");
    LabWaker *waker = lab_waker("task");
    read = wk_read(&near, bytes, 1);
    EXPECT_PENDING(&read.future, waker);
    peer_sends("x");
    finish(&read.future, waker);
    expect_result(read.output, 1, 0);
    tear_down();
}

LAB_TEST(a_copy_of_a_closed_descriptor_brings_no_events, .schedules = 1) {
    set_up();
    WkRead read = wk_read(&near, bytes, 1);
    cancel_at_pending(&read.future);
    const int copy = dup(near.fd);
    WkIo old_far = far;
    wk_io_close(&near);

    open_pair();
    LabWaker *waker = lab_waker("task");
    read = wk_read(&near, bytes, 1);
    EXPECT_PENDING(&read.future, waker);
    wk_io_close(&old_far);
    lab_settle();
    EXPECT_EQ(waker->wakes, 0, "the number of wakes that the old socket gave the new");
    wk_drop(&read.future);
    close(copy);
    tear_down();
}

TEST(closing_fails_the_operations_that_wait, .schedules = 20) {
    set_up();
    LabWaker *waker = lab_waker("task");
    WkRead read = wk_read(&near, bytes, 1);
    EXPECT_PENDING(&read.future, waker);
    wk_io_close(&near);
    finish(&read.future, waker);
    expect_result(read.output, 0, EBADF);
    tear_down();
}

static void *write_then_hang_up(void *unused) {
    peer_sends("ab");
    peer_sends("c");
    wk_io_shutdown(&far);
    return unused;
}

TEST(no_order_of_events_loses_a_byte_or_the_end, .schedules = 1500) {
    set_up();
    tap.kind.short_means_drained = true;
    pthread_t peer;
    pthread_create(&peer, NULL, write_then_hang_up, NULL);
    WkBuffer text = {0};
    WkReadToEnd read = wk_read_to_end(&near, &text);
    lab_run(&read.future);
    pthread_join(peer, NULL);
    EXPECT_STR(wk_buffer_bytes(&text), "abc", "what was read");
    wk_buffer_free(&text);
    tear_down();
}

static void peer_sends_a_descriptor_with(char byte) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = "";
    const struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                                   .msg_iovlen = 1,
                                   .msg_control = control,
                                   .msg_controllen = sizeof control};
    struct cmsghdr *header = (struct cmsghdr *)control;
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &far.fd, sizeof far.fd);
    EXPECT_EQ(sendmsg(far.fd, &message, 0), 1, "the count of the peer's write");
}

TEST(bytes_behind_a_passed_descriptor_are_not_stranded, .schedules = 1) {
    set_up();
    peer_sends_a_descriptor_with('a');
    peer_sends("b");
    peer_sends_a_descriptor_with('c');
    expect_result(run_read(&near, 8), 3, 0);
    EXPECT_STR(bytes, "abc", "what one read got");
    tear_down();
}

typedef struct {
    WkFuture future;
    WkYield yield;
    WkUnit output;
} SendSoon;

ASYNC(SendSoon) {
    AWAIT(self->yield, wk_yield());
    peer_sends("x");
}
END_ASYNC

WK_JOIN(Exchange, WkRead, SendSoon);

static void exchange_on(WkExecutor *executor) {
    Exchange both = wk_join(Exchange, wk_read(&near, bytes, 1), WK_NEW(SendSoon));
    wk_block_on(executor, &both.future);
    expect_result(both.output.left, 1, 0);
}

TEST(a_socket_follows_its_tasks_from_one_executor_to_another) {
    open_pair();
    WkExecutor *first = wk_executor_new(), *second = wk_executor_new();
    exchange_on(first);
    exchange_on(second);
    wk_executor_destroy(second);
    exchange_on(first);
    wk_executor_destroy(first);
    tear_down();
}

TEST(a_wait_that_nothing_could_wake_is_a_fault) {
    open_pair();
    EXPECT_FAULT("wk_reactor_start_thread");
    run_read(&near, 1);
}

TEST(a_second_reactor_thread_is_a_fault) {
    start_reactor();
    EXPECT_FAULT("started already");
    start_reactor();
}

TEST(failures_to_open_are_returned_and_leak_nothing) {
    WkIo io = {0};
    EXPECT_EQ(wk_io_adopt(&io, -1), EBADF, "the error of adopting -1");
    const struct rlimit limit = forbid_descriptors(lab_choose(2));
    const int errors[] = {wk_pipe(&io, &io), wk_socket_pair(&io, &io), wk_reactor_start_thread()};
    allow_descriptors(limit);
    for (int i = 0; i < 3; i++) {
        EXPECT_EQ(errors[i], EMFILE, "error %d", i);
    }
    EXPECT(io.kind == NULL, "a failure left something open");
}
