#include "io_fixture.h"

#include <stdlib.h>
#include <wakelings/io_buffer.h>

TEST(a_zeroed_buffer_is_an_empty_string) {
    WkBuffer buffer = {0};
    wk_buffer_append(&buffer, NULL, 0);
    wk_buffer_consume(&buffer, 0);
    EXPECT_STR(wk_buffer_bytes(&buffer), "", "its text");
    wk_buffer_free(&buffer);
}

TEST(consuming_too_much_is_a_fault) {
    WkBuffer buffer = {0};
    EXPECT_FAULT("holds 0");
    wk_buffer_consume(&buffer, 1);
}

static char letter(size_t position) {
    return (char)('a' + position % 23);
}

TEST(random_appends_and_consumes_keep_the_order_in_bounded_memory) {
    unsigned seed = 1;
    WkBuffer buffer = {0};
    size_t added = 0, taken = 0, longest = 0;
    for (int step = 0; step < 5000; step++) {
        char chunk[64];
        const size_t size = (size_t)rand_r(&seed) % sizeof chunk;
        for (size_t i = 0; i < size; i++) {
            chunk[i] = letter(added++);
        }
        wk_buffer_append(&buffer, chunk, size);
        if (buffer.length > longest) longest = buffer.length;

        const char *text = wk_buffer_bytes(&buffer);
        EXPECT_EQ(strlen(text), added - taken, "the length of the text at step %d", step);
        const size_t count = (size_t)rand_r(&seed) % (buffer.length + 1);
        for (size_t i = 0; i < count; i++) {
            EXPECT_EQ(text[i], letter(taken++), "a byte at step %d", step);
        }
        wk_buffer_consume(&buffer, count);
    }
    EXPECT(buffer.capacity <= 8 * longest, "%zu bytes for %zu", buffer.capacity, longest);
    wk_buffer_free(&buffer);
}

TEST(a_buffer_may_change_while_a_read_waits, .schedules = 20) {
    set_up();
    LabWaker *waker = lab_waker("task");
    WkBuffer buffer = {0};
    WkRead read = wk_read_buf(&near, &buffer);
    EXPECT_PENDING(&read.future, waker);
    wk_buffer_free(&buffer);
    wk_buffer_append(&buffer, "one ", 4);
    peer_sends("two");
    finish(&read.future, waker);
    expect_result(read.output, 3, 0);
    EXPECT_STR(wk_buffer_bytes(&buffer), "one two", "the buffer");
    wk_buffer_free(&buffer);
    tear_down();
}

TEST(a_write_consumes_just_what_it_wrote, .schedules = 1) {
    set_up();
    tap.most = 3;
    WkBuffer buffer = {0};
    wk_buffer_append(&buffer, "hello", 5);
    WkWrite write = wk_write_buf(&near, &buffer);
    lab_run(&write.future);
    EXPECT_STR(received_by(&far), "hel", "what the peer got");
    EXPECT_STR(wk_buffer_bytes(&buffer), "lo", "what is left");
    wk_buffer_free(&buffer);
    tear_down();
}

TEST(reads_grow_to_suit_a_fast_source_and_no_further, .schedules = 1) {
    expect_ok(wk_io_adopt(&near, open("/dev/zero", O_RDONLY | O_CLOEXEC)), "adopting a file");
    WkBuffer buffer = {0};
    for (int i = 0; i < 30; i++) {
        wk_buffer_consume(&buffer, buffer.length);
        WkRead read = wk_read_buf(&near, &buffer);
        lab_run(&read.future);
    }
    EXPECT(buffer.length >= 60000, "a read still takes only %zu bytes", buffer.length);
    EXPECT(buffer.capacity <= 300000, "the buffer has grown to %zu bytes", buffer.capacity);
    wk_buffer_free(&buffer);
    wk_io_close(&near);
}
