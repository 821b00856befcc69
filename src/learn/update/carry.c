#include "update.h"

#include "git.h"
#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "learn/base/jobs.h"
#include "learn/check/progress.h"
#include "learn/course/backup.h"
#include "learn/course/kit.h"
#include "learn/course/skeleton.h"
#include "merge.h"

#include <stdio.h>
#include <stdlib.h>

#define CONFLICT "Not carried over: "

// Files may come from these with no saved skeletons, so theirs are read from git: 1.0.0 and 2.0.0.
#define RELEASES "83669ecb746ff373", "b66331c18604da60"

Strings remember_skeleton(const Exercise *exercise) {
    Strings known = {0};
    const Strings releases = STRINGS(RELEASES);
    EACH(release, releases) {
        // A partial clone has every version that was ever checked out, and need fetch no other.
        const GitReply blob = TRY_GIT("-c", "protocol.allow=never", "cat-file", "blob",
                                      format("%s:%s", *release, exercise->file));
        if (blob.ok) PUSH(&known, buffer_text(&blob.output));
    }
    const char *folder = in_kit(format(".learn/skeletons/%s", exercise->name));
    const Strings names = folder_names(folder);
    EACH(name, names) PUSH(&known, file_read(path_join(folder, *name)));
    const char *today = skeleton_of(exercise);
    if (!has_string(known, today)) file_write(format("%s/%04zu.c", folder, names.count), today);
    Strings older = {0};
    EACH(skeleton, known) {
        if (!equal(*skeleton, today)) PUSH(&older, *skeleton);
    }
    return older;
}

static const char *rewrite(const Exercise *exercise, const char *code, const char *verb) {
    const char *backup = replace_work(exercise, code);
    return format("%s %s (it was saved as %s)\n", verb, exercise->file, path_shown(backup));
}

// A file opens with its task, so one that has today's did not begin from a skeleton with another.
static Strings possible_origins(const Exercise *exercise, const char *text, Strings older) {
    const char *task = task_comment(exercise);
    if (!contains(replace(text, "\r\n", "\n"), task)) return older;
    Strings origins = {0};
    EACH(old, older) {
        if (starts_with(*old, task)) PUSH(&origins, *old);
    }
    return origins;
}

static Verdict verdict_on_merge(const Exercise *exercise, const char *merged) {
    return unless_setup_error(check_code(exercise, without_bom(merged), USUAL_CHECK));
}

static bool does_worse(Verdict one, Verdict other) {
    return !is_solved(&one) &&
           (is_solved(&other) || one.passed < other.passed || one.total < other.total);
}

static const char *next_step(const Exercise *exercise, Verdict verdict) {
    if (is_solved(&verdict)) return "";
    return format("  %s:  ./learn check %s\n",
                  verdict.total > 0 ? "It is not solved yet"
                                    : "It does not compile, and the update may be the cause",
                  exercise->name);
}

static const char *carry_started(const Exercise *exercise, const char *text, Strings older) {
    const char *new = skeleton_of(exercise);
    const char *renames = file_read_or(in_kit(format("chapters/%s.renames", exercise->name)), "");
    const Strings origins = possible_origins(exercise, text, older);
    const char *merged = merge_code(text, origins, new, renames, ALL_CHANGES);
    if (merged != NULL && equal(merged, text)) return "";
    const Verdict before = unless_setup_error(verdict_on(exercise, learners_answer(exercise)));
    if (is_solved(&before)) return "";
    if (merged == NULL)
        return format(CONFLICT "%s. Fix its braces, and update again.\n", exercise->file);
    Verdict after = verdict_on_merge(exercise, merged);

    // In a file that began from today's skeleton, an old name may well be the learner's own.
    if (origins.count == 0 && older.count > 0 && !does_worse(before, after)) return "";

    // A helper that the learner has changed may no longer fit the kit, though their answer does.
    const char *left_out = "";
    if (exercise->kind == WRITE && !is_solved(&after)) {
        const char *answer = merge_code(text, origins, new, renames, ONLY_THE_ANSWER);
        const Verdict alone = equal(answer, merged) ? after : verdict_on_merge(exercise, answer);
        if (does_worse(after, alone)) {
            merged = answer;
            after = alone;
            left_out = "  Your changes to the code that was given are only in that backup.\n";
        }
    }
    if (does_worse(after, before)) {
        return format(CONFLICT "%s, which does worse in its new skeleton. It is unchanged.\n"
                               "  To start again, and copy from the backup:  ./learn reset %s\n",
                      exercise->file, exercise->name);
    }
    return format("%s%s%s", rewrite(exercise, merged, "Carried over"), left_out,
                  next_step(exercise, after));
}

// Returns what to tell the learner, if anything.
static const char *carry(const void *exercises, size_t index) {
    const Exercise *exercise = (const Exercise *)exercises + index;
    const char *file = in_kit(exercise->file);
    const char *new = skeleton_of(exercise);
    const Answer mine = learners_answer(exercise);
    const Strings older = remember_skeleton(exercise);
    if (!is_link(file) && !file_exists(file)) file_write(file, new);
    if (mine.code == NULL || is_untouched(exercise, mine)) return "";
    const char *text = file_read(file); // with its byte-order mark
    if (has_string(older, text)) {
        file_write(path_real(file), new);
        return "";
    }
    EACH(old, older) {
        if (source_same(text, *old)) return rewrite(exercise, new, "Refreshed");
    }
    return carry_started(exercise, text, older);
}

int carry_over(Exercises exercises) {
    const JobResult *results = jobs_run((Batch){
        .work = carry, .context = exercises.items, .count = exercises.count, .label = "compared"});
    Strings left = {0};
    EACH(exercise, exercises) {
        const JobResult result = results[exercise - exercises.items];
        if (!result.finished) printf(CONFLICT "%s. Fix this, and update again:\n", exercise->file);
        fputs(result.text, stdout);
        if (!result.finished || starts_with(result.text, CONFLICT)) PUSH(&left, exercise->name);
    }
    if (left.count > 0) file_write(in_kit(UNFINISHED), join(left, "\n"));
    if (left.count == 0) remove(in_kit(UNFINISHED));
    return left.count == 0 ? EXIT_SUCCESS : EXIT_UNSOLVED;
}

bool awaits_carrying(const Exercise *exercise) {
    const char *left = file_read_or(in_kit(UNFINISHED), NULL);
    return left != NULL && (is_blank(left) || has_string(split_lines(left), exercise->name));
}
