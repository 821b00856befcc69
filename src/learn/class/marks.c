#include "marks.h"

#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "learn/course/kit.h"

#include <ctype.h>
#include <search.h>
#include <string.h>
#include <strings.h>

const char *csv_text(const char *text) {
    text = as_utf8(text);
    const bool looks_numeric = text[strspn(text, ".,($#")] - '0' + 0U < 10;
    if (looks_numeric || isspace((unsigned char)*text) || strspn(text, "=+-@") > 0) {
        text = format("'%s", text);
    }
    if (strpbrk(text, ",;\t\"\r\n") == NULL) return text;
    return format("\"%s\"", replace(text, "\"", "\"\""));
}

static const Mark *marks_of(const Sheet *sheet, const Student *student) {
    return sheet->marks + (size_t)(student - sheet->students.items) * sheet->exercises.count;
}

static bool is_state(const Mark *mark, const char *state) {
    return equal(mark->state, state);
}

// An empty cell, and not 0, where there is no mark.
static const char *score_text(double score, bool is_known) {
    return is_known ? format("%g", (double)(long)(score * 1000 + 0.5) / 1000) : "";
}

void print_marks(const Sheet *sheet) {
    puts("student,exercise,state,passed,total,mistake,score,note,name,id");
    EACH(student, sheet->students) {
        const PoolBlock *start = pool_mark();
        const Mark *mark = marks_of(sheet, student);
        EACH(exercise, sheet->exercises) {
            const Verdict verdict = verdict_parse(mark->verdict ?: "");
            printf("%s,%s,%s,%zu,%zu,%s,%s,%s,%s,%s\n", csv_text(student->shown), exercise->name,
                   mark->state, verdict.passed, mark->total, csv_text(verdict.mistake),
                   score_text(mark->score, !is_state(mark, "unchecked")), csv_text(mark->note),
                   csv_text(student->name), csv_text(student->id));
            mark++;
        }
        pool_release(start);
    }
}

static size_t count_state(const Mark *marks, size_t count, const char *state) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) found += is_state(&marks[i], state);
    return found;
}

static const char *mean_score(const Mark *marks, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += marks[i].score;
    return score_text(sum / (double)count, count_state(marks, count, "unchecked") == 0);
}

// A note on a file that was run names its exercise. The others are about the upload, and repeat.
static const char *all_notes(const Mark *marks, Exercises exercises) {
    Strings notes = {0};
    for (size_t i = 0; i < exercises.count; i++) {
        const char *note = marks[i].note;
        if (marks[i].verdict != NULL && *note != '\0') {
            note = format("%s: %s", exercises.items[i].name, note);
        }
        if (*note != '\0' && !has_string(notes, note)) PUSH(&notes, note);
    }
    return join(notes, "; ");
}

void print_summary(const Sheet *sheet) {
    const Strings states = STRINGS("solved", "failing", "todo", "missing");
    const size_t count = sheet->exercises.count;
    printf("student,%s,score,note,name,id\n", join(states, ","));
    EACH(student, sheet->students) {
        const Mark *marks = marks_of(sheet, student);
        printf("%s,", csv_text(student->shown));
        EACH(state, states) printf("%zu,", count_state(marks, count, *state));
        printf("%s,%s,%s,%s\n", mean_score(marks, count),
               csv_text(all_notes(marks, sheet->exercises)), csv_text(student->name),
               csv_text(student->id));
    }
}

static const char *feedback_for(const Student *student, const Mark *marks, Exercises exercises) {
    Page page = {.screen.unicode = true};
    const char *mean = mean_score(marks, exercises.count);
    page_add(&page, PLAIN,
             format("Mark for %s: %s", student->name,
                    *mean != '\0' ? format("%s out of 1", mean) : "none yet"));
    const char *notes = all_notes(marks, exercises);
    if (*notes != '\0') page_add(&page, PLAIN, format("Note: %s", notes));
    for (size_t i = 0; i < exercises.count; i++) {
        const Exercise *exercise = &exercises.items[i];
        if (i == 0 || is_state(&marks[i - 1], "failing")) page_add(&page, PLAIN, "");
        if (marks[i].verdict == NULL) {
            page_add(&page, PLAIN, format("· %s: %s", exercise->name, marks[i].state));
            continue;
        }
        const Verdict verdict = verdict_parse(marks[i].verdict);
        page_add_verdict(&page, exercise, &verdict);
        page_add(&page, PLAIN, format("Score: %s", score_text(marks[i].score, true)));
    }
    return format("%s\n", as_utf8(join(page.lines, "\n")));
}

// The folder that all the students' names start with, with its slash.
static const char *common_folder(Students students) {
    const char *first = students.items[0].shown;
    size_t length = strlen(first);
    EACH(student, students) {
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(student->shown, first, length) != 0)) {
            length--;
        }
    }
    return slice(first, first + length);
}

// Some file systems ignore case.
static int compare_paths(const void *left, const void *right) {
    return strcasecmp(left, right);
}

// A file that exists if this kit has written feedback with this very text.
static const char *receipt_for(const char *text) {
    return in_cache(path_join("feedback", hash_name(hash_text(0, text))));
}

Strings name_feedback(Students students, const char *folder) {
    enum { LONGEST_NAME = 200 };
    make_folders(folder);
    if (!is_folder(folder)) fail("%s is not a folder. Nothing was written.", folder);
    const char *common = common_folder(students);
    static void *taken; // a search tree
    Strings paths = {0};
    EACH(student, students) {
        const char *stem = replace(as_utf8(after(student->shown, common)), "/", "_");
        stem = format("%s/%s%.*s", folder, strchr(".-", *stem) ? "_" : "", LONGEST_NAME, stem);
        const char *path = format("%s.txt", stem);
        for (int copy = 2; tfind(path, &taken, compare_paths) != NULL; copy++) {
            path = format("%s-%d.txt", stem, copy);
        }
        tsearch(path, &taken, compare_paths);
        if (is_link(path) || (file_exists(path) && !file_exists(receipt_for(file_read(path))))) {
            fail("%s is in the way, and may hold your own words. Move it, or name another folder.",
                 path);
        }
        PUSH(&paths, path);
    }
    return paths;
}

void write_feedback(const Sheet *sheet, Strings paths) {
    for (size_t i = 0; i < paths.count; i++) {
        const PoolBlock *start = pool_mark();
        const Student *student = &sheet->students.items[i];
        const char *text = feedback_for(student, marks_of(sheet, student), sheet->exercises);
        file_write(receipt_for(text), "");
        file_write(paths.items[i], text);
        pool_release(start);
    }
}
