#include "grade.h"

#include "confine.h"
#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "learn/base/jobs.h"
#include "learn/check/make.h"
#include "learn/check/progress.h"
#include "learn/course/kit.h"
#include "learn/course/skeleton.h"
#include "marks.h"
#include "students.h"

#include <stdlib.h>
#include <string.h>

// What a score is measured against.
typedef struct {
    size_t total;
    size_t given; // the tests that the skeleton passes
    bool is_attempted;
} Scale;

// A started file.
typedef struct {
    size_t exercise;
    const char *path;
    const char *student;
    Mark *mark;
} StartedFile;

typedef struct {
    Exercises exercises;
    CheckOptions options;
    Scale *scales;
    struct {
        StartedFile *items;
        size_t count;
    } files;
} Class;

// Finds everyone's files. Those that need no check are marked at once.
static void collect(Class *class, Sheet *sheet, const Course *course, PathKind kind) {
    Mark *mark = sheet->marks;
    EACH(student, sheet->students) {
        const Found *found = find_answers(student, kind, course->exercises, class->exercises);
        for (size_t i = 0; i < class->exercises.count; i++, mark++) {
            const char *state = found[i].path != NULL ? "todo" : "missing";
            *mark = (Mark){found[i].is_unchecked ? "unchecked" : state, .note = found[i].note};
            if (!found[i].is_started) continue;
            class->scales[i].is_attempted = true;
            PUSH(&class->files, (StartedFile){i, found[i].path, student->shown, mark});
        }
    }
}

// A fault of the kit or the machine must not be held against the students, so the reference goes
// first, and is treated just as they will be.
static Verdict try_reference(const Exercise *exercise, CheckOptions options) {
    const Verdict verdict = check_code(exercise, reference_of(exercise), options);
    if (is_solved(&verdict)) return verdict;
    if (is_withheld(exercise)) fail("this kit is a handout, from which its reference is withheld.");
    if (options.confine == NULL) fail("the reference fails:\n%s", verdict.text);
    try_reference(exercise, USUAL_CHECK);
    fail("the reference passes, but not when it is confined. If it needs sockets, it needs "
         "bubblewrap: install that (Ubuntu 24.04 also wants an AppArmor profile for it), or mark "
         "with --unconfined in a container.\n%s",
         verdict.text);
}

// Returns a scale's two numbers, which are kept until the kit changes.
static const char *measure(const void *context, size_t index) {
    const Class *class = context;
    const Exercise *exercise = &class->exercises.items[index];
    const bool is_attempted = class->scales[index].is_attempted;
    const char *memory = in_cache(path_join("scales", exercise->name));
    const char *key = format("%s ", hash_name(kit_hash()));
    const char *scale = after(file_read_or(memory, ""), key);
    if (scale != NULL && !is_attempted) return scale;
    const Verdict best = try_reference(exercise, is_attempted ? class->options : USUAL_CHECK);
    if (scale != NULL) return scale;
    const Verdict least =
        unless_setup_error(check_code(exercise, skeleton_of(exercise), USUAL_CHECK));
    scale = format("%zu %zu", best.total, least.passed);
    file_write(memory, format("%s%s", key, scale));
    return scale;
}

static void measure_all(Class *class, size_t workers) {
    prepare_archives(LAB_BUILD);
    const JobResult *results =
        jobs_run((Batch){measure, class, class->exercises.count, workers, "suites tried"});
    for (size_t i = 0; i < class->exercises.count; i++) {
        if (!results[i].finished) {
            fail("cannot mark %s.\n%s", class->exercises.items[i].name, trim(results[i].text));
        }
        class->scales[i].total = to_count(results[i].text);
        class->scales[i].given = to_count(strrchr(results[i].text, ' ') + 1);
    }
}

// Returns a line with the note, and then the verdict.
static const char *check_file(const void *context, size_t index) {
    const Class *class = context;
    const StartedFile *file = &class->files.items[index];
    const Exercise *exercise = &class->exercises.items[file->exercise];
    const Answer answer = read_answer(file->path);
    const Verdict verdict = unless_setup_error(check_answer(exercise, answer, class->options));
    const char *note = answer.code == NULL ? format("the file %s", answer.problem) : "";
    if (answer.code != NULL && equal(tokens_in(answer.code), tokens_in(reference_of(exercise)))) {
        note = "the same code as the reference";
    }
    return format("%s\n%s", note, verdict_format(&verdict));
}

static Mark mark_from(const char *result, Scale scale) {
    const char *stored = strchr(result, '\n') + 1;
    const Verdict verdict = verdict_parse(stored);
    Mark mark = {.verdict = stored, .note = slice(result, stored - 1)};
    mark.state = state_name(is_solved(&verdict) ? SOLVED : FAILING);
    if (is_solved(&verdict)) {
        mark.score = 1;
    } else if (verdict.passed > scale.given && verdict.passed < scale.total) {
        mark.score = (double)(verdict.passed - scale.given) / (double)(scale.total - scale.given);
    }
    return mark;
}

static void check_all(const Class *class, size_t workers) {
    const JobResult *result =
        jobs_run((Batch){check_file, class, class->files.count, workers, "marked"});
    EACH(file, class->files) {
        if (result->finished) {
            *file->mark = mark_from(result->text, class->scales[file->exercise]);
        } else {
            *file->mark = (Mark){.state = state_name(UNKNOWN), .note = "the check ended early"};
            Page page = page_for(stderr);
            page_add(&page, PLAIN,
                     format("learn: %s of %s is unchecked.\n%s",
                            class->exercises.items[file->exercise].name, file->student,
                            trim(result->text)));
            page_print(&page, stderr);
        }
        result++;
    }
}

int grade(const Course *course, Marking marking) {
    const size_t count = marking.exercises.count;
    Class class = {marking.exercises, USUAL_CHECK, .scales = pool_alloc(count * sizeof(Scale))};
    if (!marking.is_unconfined) {
        Strings secrets = STRINGS(kit_root(), kit_build_folder());
        push_all(&secrets, marking.paths);
        confine_prepare(secrets);
        class.options.confine = confined;
    }
    Sheet sheet = {list_students(marking.paths, marking.kind, course->exercises), marking.exercises,
                   NULL};
    const Strings feedback_files =
        marking.feedback != NULL ? name_feedback(sheet.students, marking.feedback) : (Strings){0};
    sheet.marks = pool_alloc(sheet.students.count * count * sizeof *sheet.marks);
    collect(&class, &sheet, course, marking.kind);
    measure_all(&class, marking.workers);
    check_all(&class, marking.workers);
    bool is_whole = true;
    for (size_t i = 0; i < sheet.students.count * count; i++) {
        sheet.marks[i].total = class.scales[i % count].total;
        is_whole &= !equal(sheet.marks[i].state, "unchecked");
    }
    write_feedback(&sheet, feedback_files);
    (marking.is_summary ? print_summary : print_marks)(&sheet);
    return is_whole ? EXIT_SUCCESS : EXIT_ERROR;
}
