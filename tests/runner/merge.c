#include "learn/update/merge.h"

#include "learn/course/token.h"
#include "suite.h"

static const char OLD[] = "// The task.\n"
                          "// In two lines.\n"
                          "\n"
                          "#include <wakelings/old.h>\n"
                          "\n"
                          "static int helper(int n) {\n"
                          "    int twice = n + n;\n"
                          "    return old_name(twice);\n"
                          "}\n"
                          "\n"
                          "int answer(int n) {\n"
                          "    (void)helper;\n"
                          "    wk_todo();\n"
                          "}\n";

// Everything has changed: the task, the header, the helper, the order, the signature and the blank.
static const char NEW[] = "// Another task.\n"
                          "\n"
                          "#include <new.h>\n"
                          "\n"
                          "static int helper(int n);\n"
                          "\n"
                          "long answer(int n) {\n"
                          "    wk_todo();\n"
                          "}\n"
                          "\n"
                          "static int helper(int n) {\n"
                          "    int twice = n + n;\n"
                          "    return new_name(twice);\n"
                          "}\n";

static const char *solved(const char *skeleton) {
    return replace(replace(skeleton, "    (void)helper;\n", ""), "wk_todo()", "return helper(n)");
}

static const char *merge(const char *mine, const char *old, const char *new) {
    return merge_code(mine, STRINGS(old), new, "", ALL_CHANGES);
}

static const char *code_in(const char *text) {
    const Token *first = all_tokens_of(text);
    const Token *last = first;
    while (!is_end(last + 1)) last++;
    return text_between(first, last);
}

START_TEST(a_body_follows_its_function) {
    ck_assert_str_eq(merge(solved(OLD), OLD, NEW), solved(NEW));
}

START_TEST(line_ends_and_a_byte_order_mark_are_kept) {
    const char *mine = format("\xEF\xBB\xBF%s", replace(solved(OLD), "\n", "\r\n"));
    ck_assert_str_eq(merge(mine, OLD, NEW),
                     format("\xEF\xBB\xBF%s", replace(solved(NEW), "\n", "\r\n")));
}

START_TEST(comments_anywhere_are_kept_and_change_no_code) {
    const Strings forms = STRINGS("%s // note %d.\n", "// note %2$d.\n%1$s\n",
                                  "/* note %2$d.\n\n}\n*/\n%1$s\n", "/* note %2$d. */ %1$s\n");
    const Strings lines = split_lines(solved(OLD));
    for (int trial = 0; trial < RANDOM_TRIALS / 3; trial++) {
        Buffer mine = {0};
        int notes = 0;
        EACH(line, lines) {
            const bool has_note = random_below(3) == 0;
            append(&mine, has_note ? format(forms.items[random_below(forms.count)], *line, notes++)
                                   : format("%s\n", *line));
        }
        const char *merged = merge(buffer_text(&mine), OLD, NEW);
        ck_assert_msg(merged != NULL, "%s", buffer_text(&mine));
        ck_assert_str_eq(code_in(merged), code_in(solved(NEW)));
        while (notes-- > 0)
            ck_assert_msg(contains(merged, format("note %d.", notes)), "%s", merged);
    }
}

START_TEST(the_learners_own_include_and_helper_are_kept) {
    const char *mine = replace(solved(OLD), "old.h>\n", "old.h>\n#include <mine.h>\n");
    mine = replace(mine, "int answer", "static int own(void) {\n    return 1;\n}\n\nint answer");
    const char *merged = merge(mine, OLD, NEW);
    ck_assert_ptr_nonnull(merged);
    ck_assert(contains(merged, "<mine.h>") && contains(merged, "<new.h>"));
    ck_assert(!contains(merged, "old.h>") && contains(merged, "static int own(void) {"));
}

START_TEST(changes_to_one_function_are_both_made_unless_they_clash) {
    const char *old = replace(OLD, "    return old", "    twice++;\n    return old");
    const char *new = replace(old, "old_name", "new_name");
    ck_assert_str_eq(merge(replace(old, "n + n", "2 * n"), old, new),
                     replace(new, "n + n", "2 * n"));
    const char *mine = replace(old, "old_name", "my_name");
    ck_assert_str_eq(merge(mine, old, new), mine);
}

START_TEST(a_helper_that_the_kit_has_dropped_stays_only_if_it_is_used) {
    const char *new = "#include <new.h>\n\nint answer(int n) {\n    wk_todo();\n}\n";
    const char *merged = merge(solved(OLD), OLD, new);
    ck_assert(contains(merged, "return old_name(twice);\n}\n\nint answer"));
    ck_assert(!contains(merge(replace(solved(OLD), "helper(n)", "n"), OLD, new), "helper"));
}

START_TEST(a_type_that_has_moved_to_a_header_is_not_defined_twice) {
    const char *answer = "int answer(WkWaker *waker) {\n    wk_todo();\n}\n";
    const char *old = format("typedef struct {\n    int n;\n} WkWaker;\n\n%s", answer);
    const char *new = format("#include <wakelings/future.h>\n\n%s", answer);
    ck_assert_str_eq(merge(solved(old), old, new), solved(new));
}

START_TEST(a_header_that_the_kit_has_dropped_stays_only_if_it_is_used) {
    const char *new = "int answer(int n) {\n    wk_todo();\n}\n";
    const char *old = format("#include <wakelings/memory.h>\n%s", new);
    ck_assert(contains(merge(replace(old, "wk_todo()", "wk_alloc(1)"), old, new), "memory.h"));
    ck_assert_str_eq(merge(solved(old), old, new), solved(new));
}

START_TEST(an_own_helper_comes_before_every_function_that_uses_it) {
    const char *first = "int first(int n) {\n    wk_todo();\n}\n";
    const char *second = "int second(int n) {\n    wk_todo();\n}\n";
    const char *helper = "static int helper(int n) {\n    return n;\n}\n";
    const char *old = format("%s%s", first, second);
    const char *new = format("%s%s", second, first);
    ck_assert_str_eq(merge(solved(format("%s%s", helper, old)), old, new),
                     solved(format("%s%s", helper, new)));
}

START_TEST(an_if_stays_whole_whatever_the_skeleton_had) {
    const char *old = replace(OLD, "old.h>\n", "old.h>\n#ifdef OLD\n#else\n#endif\n");
    const Strings blocks = STRINGS("#ifdef DEBUG\n#define LOG puts\n#else\n#define LOG\n#endif\n",
                                   "#if 0\nint answer(int n) {\n    return 0;\n}\n#endif\n",
                                   "#if A\n#ifndef B\nint b;\n#endif\nint a;\n#endif\n");
    EACH(block, blocks) {
        const char *merged = merge(format("%s\n%s", solved(old), *block), old, NEW);
        ck_assert_msg(contains(merged, *block), "%s", merged);
        ck_assert_str_eq(code_in(replace(merged, *block, "")), code_in(solved(NEW)));
    }
}

START_TEST(an_answer_under_an_if_fills_its_blank) {
    const char *mine =
        format("%s#endif\n", replace(solved(OLD), "int answer", "#if 1\nint answer"));
    const char *merged = merge(mine, OLD, NEW);
    ck_assert(contains(merged, "#if 1\nint answer(int n) {\n    return helper(n);\n}\n#endif"));
    ck_assert(!contains(merged, "wk_todo"));
}

START_TEST(changes_to_the_given_code_may_be_left_out) {
    const char *mine = replace(solved(OLD), "old_name(twice)", "old_name(twice + 0)");
    ck_assert(contains(merge(mine, OLD, NEW), "old_name"));
    ck_assert_str_eq(merge_code(mine, STRINGS(OLD), NEW, "", ONLY_THE_ANSWER), solved(NEW));
}

START_TEST(a_file_may_have_begun_from_any_known_skeleton) {
    const char *between = replace(OLD, "old_name", "other_name");
    ck_assert_str_eq(merge_code(solved(OLD), STRINGS(OLD, between), NEW, "", ALL_CHANGES),
                     solved(NEW));
    ck_assert_str_eq(merge_code(solved(between), STRINGS(OLD, between), NEW, "", ALL_CHANGES),
                     solved(NEW));
    ck_assert_str_eq(merge_code(solved(NEW), STRINGS(OLD, between), NEW, "", ALL_CHANGES),
                     solved(NEW));
}

START_TEST(only_whole_words_of_code_are_renamed) {
    const char *mine = replace(solved(OLD), "helper(n)", "A + AB + *\"A\" /* A */");
    const char *merged = merge_code(mine, STRINGS(OLD), NEW, "# A comment\nA f(x)\n", ALL_CHANGES);
    ck_assert(contains(merged, "f(x) + AB + *\"A\" /* A */"));
}

START_TEST(a_rename_holds_though_the_skeleton_is_the_same) {
    const char *mine = replace(solved(NEW), "helper(n)", "old(n)");
    ck_assert_str_eq(merge_code(mine, STRINGS(NEW), NEW, "old helper\n", ALL_CHANGES), solved(NEW));
    ck_assert_str_eq(merge_code(mine, (Strings){0}, NEW, "old helper\n", ALL_CHANGES), solved(NEW));
    ck_assert_str_eq(merge_code(mine, STRINGS(NEW), NEW, "other helper\n", ALL_CHANGES), mine);
}

// Whatever is left when a file is cut off, it is merged or refused, and its comment is not lost.
START_TEST(half_written_code_is_merged_or_refused) {
    const char *whole = solved(OLD);
    for (const char *end = whole; *end != '\0'; end++) {
        const char *merged = merge(format("// note\n%s", slice(whole, end)), OLD, NEW);
        ck_assert(merged == NULL || contains(merged, "// note\n"));
    }
}

int main(void) {
    return run_tests(
        "merge",
        TESTS(a_body_follows_its_function, line_ends_and_a_byte_order_mark_are_kept,
              comments_anywhere_are_kept_and_change_no_code,
              the_learners_own_include_and_helper_are_kept,
              changes_to_one_function_are_both_made_unless_they_clash,
              a_helper_that_the_kit_has_dropped_stays_only_if_it_is_used,
              a_type_that_has_moved_to_a_header_is_not_defined_twice,
              a_header_that_the_kit_has_dropped_stays_only_if_it_is_used,
              an_own_helper_comes_before_every_function_that_uses_it,
              an_if_stays_whole_whatever_the_skeleton_had, an_answer_under_an_if_fills_its_blank,
              changes_to_the_given_code_may_be_left_out,
              a_file_may_have_begun_from_any_known_skeleton, only_whole_words_of_code_are_renamed,
              a_rename_holds_though_the_skeleton_is_the_same,
              half_written_code_is_merged_or_refused),
        TESTS());
}
