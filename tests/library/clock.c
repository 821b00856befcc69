// The arithmetic of time, at its edges.
#include <lab/lab.h>
#include <wakelings/clock.h>

TEST(units_convert) {
    EXPECT_EQ(wk_seconds(2).nanos, wk_millis(2000).nanos, "2 s in ns");
    EXPECT_EQ(wk_micros(2000).nanos, wk_nanos(2000000).nanos, "2000 us in ns");
    EXPECT_EQ(wk_as_millis(wk_micros(1999)), 1, "1999 us in whole ms");
}

TEST(what_would_overflow_becomes_for_ever) {
    EXPECT_EQ(wk_seconds(UINT64_MAX).nanos, WK_NANOS_MAX, "the most seconds");
    EXPECT_EQ(wk_after((WkInstant){5}, WK_FOREVER).nanos, WK_NANOS_MAX, "for ever after 5");
    EXPECT_EQ(wk_after((WkInstant){5}, (WkDuration){UINT64_MAX}).nanos, WK_NANOS_MAX,
              "the largest duration after 5");
}

TEST(the_time_between_is_never_negative) {
    EXPECT_EQ(wk_between((WkInstant){3}, (WkInstant){10}).nanos, 7, "from 3 to 10");
    EXPECT_EQ(wk_between((WkInstant){10}, (WkInstant){3}).nanos, 0, "from 10 to 3");
}

LAB_TEST(the_last_reading_moves_only_when_the_clock_is_read) {
    const WkInstant start = wk_now();
    lab_advance_ms(1500);
    EXPECT_EQ(wk_last_reading().nanos, start.nanos, "the last reading");
    EXPECT_EQ(wk_as_millis(wk_since(start)), 1500, "the time since the start");
    EXPECT_EQ(wk_as_millis(wk_between(start, wk_last_reading())), 1500, "the new reading");
}
