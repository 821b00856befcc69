#include "../library/io_fixture.h"

#include <wakelings/io_whole.h>

LAB_MISTAKE("spinning", NULL, "A step that moves no bytes must end the loop, error or not.",
            "10-io.md#short-reads-and-short-writes");

TEST(an_exact_read_takes_no_more_than_it_needs, .schedules = 1) {
    set_up();
    tap.most = 3;
    peer_sends("ABCDEFGHIJ");
    char bytes[16] = "";
    WkReadExact read = wk_read_exact(&near, bytes, 7);
    lab_run(&read.future);
    expect_result(read.output, 7, 0);
    EXPECT_STR(bytes, "ABCDEFG", "what was read, three bytes at a time,");
    EXPECT_STR(received_by(&near), "HIJ", "what is left in the socket");
    tear_down();
}

TEST(an_exact_read_waits_for_the_rest, .schedules = 10) {
    set_up();
    LabWaker *waker = lab_waker("task");
    char bytes[5] = "";
    WkReadExact read = wk_read_exact(&near, bytes, 4);
    peer_sends("AB");
    EXPECT_PENDING(&read.future, waker);
    peer_sends("CD");
    finish(&read.future, waker);
    expect_result(read.output, 4, 0);
    EXPECT_STR(bytes, "ABCD", "what was read");
    tear_down();
}

TEST(an_early_end_is_an_error, .schedules = 1) {
    set_up();
    peer_sends("AB");
    peer_hangs_up();
    char bytes[4];
    WkReadExact read = wk_read_exact(&near, bytes, sizeof bytes);
    lab_run(&read.future);
    expect_result(read.output, 2, WK_IO_EARLY_END);
    tear_down();
}

TEST(a_read_to_the_end_counts_only_the_new_bytes, .schedules = 1) {
    set_up();
    tap.most = 2;
    peer_sends("world");
    peer_hangs_up();
    WkBuffer buffer = {0};
    wk_buffer_append(&buffer, "hello ", 6);
    WkReadToEnd read = wk_read_to_end(&near, &buffer);
    lab_run(&read.future);
    expect_result(read.output, 5, 0);
    EXPECT_STR(wk_buffer_bytes(&buffer), "hello world", "the buffer");
    wk_buffer_free(&buffer);
    tear_down();
}

TEST(short_writes_add_up_to_the_whole, .schedules = 1) {
    set_up();
    tap.most = 3;
    WkWriteAll write = wk_write_all(&near, "hello, world", 8);
    lab_run(&write.future);
    expect_result(write.output, 8, 0);
    EXPECT_STR(received_by(&far), "hello, w", "what the peer got, three bytes at a time,");
    tear_down();
}

TEST(a_write_that_accepts_nothing_is_an_error, .schedules = 1) {
    set_up();
    tap.writes_nothing = true;
    WkWriteAll write = wk_write_all(&near, "hello", 5);
    lab_run(&write.future);
    expect_result(write.output, 0, WK_IO_WROTE_NOTHING);
    tear_down();
}

TEST(nothing_to_do_is_done_at_once, .schedules = 1) {
    set_up();
    char byte = 0;
    WkReadExact read = wk_read_exact(&near, &byte, 0);
    WkWriteAll write = wk_write_all(&near, &byte, 0);
    lab_run(&read.future);
    lab_run(&write.future);
    expect_result(read.output, 0, 0);
    expect_result(write.output, 0, 0);
    tear_down();
}

static void reset_next(void) {
    tap.fail_with = ECONNRESET;
}

static void fail_after_two_bytes(void) {
    tap.most = 2;
    tap.after_next_call = reset_next;
}

TEST(a_failure_says_how_far_it_got, .schedules = 1) {
    set_up();
    peer_sends("ABCDEFGH");
    char bytes[4];
    WkBuffer buffer = {0};
    WkReadExact exact = wk_read_exact(&near, bytes, sizeof bytes);
    WkReadToEnd to_end = wk_read_to_end(&near, &buffer);
    WkWriteAll all = wk_write_all(&near, "hello", 5);
    WkFuture *futures[] = {&exact.future, &to_end.future, &all.future};
    const WkIoResult *outputs[] = {&exact.output, &to_end.output, &all.output};
    for (int i = 0; i < 3; i++) {
        fail_after_two_bytes();
        lab_run(futures[i]);
        expect_result(*outputs[i], 2, ECONNRESET);
    }
    wk_buffer_free(&buffer);
    tear_down();
}
