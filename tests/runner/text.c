#include "suite.h"

#include "learn/base/page.h"
#include "learn/class/marks.h"

#include <string.h>

static const char *shown(Screen screen, Style style, const char *text) {
    Page page = {.screen = screen};
    page_add(&page, style, text);
    return join(page.lines, "\n");
}

START_TEST(wrapping_keeps_every_letter_and_fits_the_width) {
    for (int trial = 0; trial < RANDOM_TRIALS; trial++) {
        const char *line =
            random_text(STRINGS(" ", "  ", "- ", "a", "word", "a-very-long-word"), 30);
        const size_t columns = 1 + random_below(40);
        const Strings lines = wrap(line, columns);
        EACH(piece, lines) ck_assert_uint_le(strlen(*piece), columns);
        ck_assert_str_eq(replace(join(lines, ""), " ", ""), replace(line, " ", ""));
    }
}
END_TEST

START_TEST(width_is_counted_in_characters) {
    ck_assert_str_eq(join(wrap("ééé ééé ééé", 7), "|"), "ééé ééé|ééé");
}
END_TEST

START_TEST(paragraphs_and_items_are_filled_and_code_is_kept) {
    ck_assert_str_eq(join(fill("a\nb c d e f\n\n- g h i j k\n- l\n```c\nm  n\n```", 9), "|"),
                     "a b c d e|f||- g h i j|  k|- l|    m  n");
}
END_TEST

START_TEST(a_plain_screen_gets_ascii_without_escapes) {
    ck_assert_str_eq(shown((Screen){0}, BAD, "✗ é \033[2J"), "x ? ?[2J");
    ck_assert_str_eq(shown((Screen){.unicode = true, .colour = true}, GOOD, "✓"),
                     "\033[32m✓\033[0m");
}
END_TEST

START_TEST(the_bar_fits_any_window) {
    for (size_t columns = 1; columns < 100; columns++) {
        ck_assert_uint_le(strlen(progress_bar((Screen){.columns = columns}, "solved", 7, 60)),
                          columns);
    }
    ck_assert_str_eq(progress_bar((Screen){.columns = 26}, "solved", 1, 2),
                     "#####-----  1 of 2 solved");
}
END_TEST

START_TEST(a_quoted_word_is_read_back_whole) {
    for (int trial = 0; trial < RANDOM_TRIALS; trial++) {
        const char *word = random_text(STRINGS(" ", "'", "\"", "\\", "$", "a", "\n", "/"), 8);
        const Strings words = split_words(format("x %s y", shell_quote(word)));
        ck_assert_uint_eq(words.count, 3);
        ck_assert_str_eq(words.items[1], word);
    }
}
END_TEST

START_TEST(a_students_name_stays_text_in_a_spreadsheet) {
    ck_assert_str_eq(csv_text("class/ada"), "class/ada");
    ck_assert_str_eq(csv_text("=1+1"), "'=1+1");
    ck_assert_str_eq(csv_text("@ada"), "'@ada");
    ck_assert_str_eq(csv_text("007"), "'007");
    ck_assert_str_eq(csv_text("-a,\"b\""), "\"'-a,\"\"b\"\"\"");
    ck_assert_str_eq(csv_text("a;=1"), "\"a;=1\"");
    ck_assert_str_eq(csv_text(""), "");
    ck_assert_str_eq(csv_text("José 王 😀"), "José 王 😀");
    ck_assert_str_eq(csv_text("Jos\xE9 \x8E\xFF \xE7\x8E"), "Jos? ?? ?");
}
END_TEST

int main(void) {
    return run_tests(
        "text",
        TESTS(wrapping_keeps_every_letter_and_fits_the_width, width_is_counted_in_characters,
              paragraphs_and_items_are_filled_and_code_is_kept,
              a_plain_screen_gets_ascii_without_escapes, the_bar_fits_any_window,
              a_quoted_word_is_read_back_whole, a_students_name_stays_text_in_a_spreadsheet),
        TESTS());
}
