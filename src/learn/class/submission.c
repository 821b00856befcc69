// Finding a student's answers in whatever they handed in.
#include "students.h"

#include "archive.h"
#include "filename.h"
#include "learn/base/file.h"
#include "learn/base/page.h"
#include "learn/check/progress.h"
#include "learn/course/source.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { UNPACKED_MEGABYTES = 64, MOST_ZIPS = 16 }; // for each student

typedef struct {
    const char *path;
    const char *shown; // from the top of the upload
    const char *stem;  // `sleep`, for Sleep.C
} File;

typedef struct {
    File *items;
    size_t count;
} Files;

typedef struct {
    Files files;
    Strings problems;
    size_t room;
    size_t zips;
    bool is_unchecked;
    const char *label;       // the first that a platform's name in it has
    const char *other_label; // one that differs
} Search;

// A whole clone has references and suites with the very names of the exercises.
static bool is_the_kits(const char *folder, const char *name) {
    if (has_string(STRINGS("src", "book", "build-aux"), name)) {
        return is_folder(path_join(folder, "exercises")) ||
               is_folder(path_join(folder, "chapters"));
    }
    return has_string(STRINGS("chapters", "tests", "out", "__MACOSX"), name);
}

// An export may lie deeper than list_students looks.
static void note_label(Search *search, const char *path) {
    const Upload upload = read_label(path);
    if (upload.label == NULL || !may_hold_work(&upload)) return;
    search->label = search->label ?: upload.label;
    if (!equal(search->label, upload.label)) search->other_label = upload.label;
}

static void note_other_archive(Search *search, const char *shown) {
    if (is_other_archive(shown))
        PUSH(&search->problems, format("%s is not a zip, so unpack it yourself", shown));
}

static void search_in(Search *search, const char *path, const char *shown, const char *top);

static void search_folder(Search *search, const char *folder, const char *shown, const char *top) {
    if (access(folder, R_OK | X_OK) != 0)
        PUSH(&search->problems, format("%s cannot be read", folder));
    const Strings names = folder_names(folder);
    EACH(name, names) {
        if (is_the_kits(folder, *name)) continue;
        const char *path = path_join(folder, *name);
        const char *inner = *shown != '\0' ? path_join(shown, *name) : *name;
        if (is_link(path) && !starts_with(path_real(path) ?: "", format("%s/", top))) {
            if (!is_folder(path) && !is_work(*name)) continue;
            PUSH(&search->problems, format("%s is a link out of the submission", inner));
        } else if (!is_link(path) || !is_folder(path)) {
            note_label(search, path);
            search_in(search, path, inner, top);
        }
    }
}

static void search_zip(Search *search, const char *path, const char *shown) {
    if (++search->zips > MOST_ZIPS) {
        PUSH(&search->problems, format("%s is past the limit of %d zips", shown, MOST_ZIPS));
        return;
    }
    Archive archive = archive_open(path);
    const char *folder =
        archive_unpack(&archive, STRINGS("*.c", "*.c.txt", "*.zip"), &search->room);
    if (folder == NULL) {
        PUSH(&search->problems, format("%s %s", shown, archive.problem));
        search->is_unchecked |= archive.is_sound;
    } else {
        search_folder(search, folder, shown, path_real(folder));
        EACH(name, archive.names) {
            if (!starts_with(*name, "__MACOSX/"))
                note_other_archive(search, path_join(shown, *name));
        }
    }
}

static void search_in(Search *search, const char *path, const char *shown, const char *top) {
    const char *name = path_name(shown);
    const char *stem = stem_of(name);
    if (is_folder(path)) {
        search_folder(search, path, shown, top);
    } else if (has_suffix(name, ".zip")) {
        search_zip(search, path, shown);
    } else if (stem != NULL) {
        PUSH(&search->files, (File){path, shown, stem});
    } else {
        note_other_archive(search, shown);
    }
}

static bool is_in_chapter(const File *file, const Exercise *exercise) {
    return strcasecmp(path_name(path_folder(file->shown)), exercise->chapter) == 0;
}

// Whether the file is plainly meant for `one`, sooner than for `other`.
static bool prefers(const File *file, const Exercise *one, const Exercise *other) {
    const int lead = (int)fit_of(file->stem, one) - (int)fit_of(file->stem, other);
    if (lead != 0) return lead > 0;
    if (equal(path_name(one->name), path_name(other->name))) {
        return is_in_chapter(file, one) && !is_in_chapter(file, other);
    }
    return contains(path_name(one->name), path_name(other->name)); // task-waker, and not task
}

static bool is_for(const File *file, const Exercise *exercise, Exercises all) {
    if (fit_of(file->stem, exercise) == UNNAMED) return false;
    EACH(other, all) {
        if (prefers(file, other, exercise)) return false;
    }
    return true;
}

// Another exercise that the file is for just as much, or NULL.
static const Exercise *rival(const File *file, const Exercise *exercise, Exercises marked) {
    EACH(other, marked) {
        if (!equal(other->name, exercise->name) && !prefers(file, exercise, other)) return other;
    }
    return NULL;
}

static bool is_started(const Exercise *exercise, const char *path) {
    const PoolBlock *mark = pool_mark();
    const bool started = !is_untouched(exercise, read_answer(path));
    pool_release(mark);
    return started;
}

static bool is_same_answer(const File *left, const File *right) {
    return source_same(read_answer(left->path).code ?: "", read_answer(right->path).code ?: "");
}

// A skeleton gives way to work, a name among other words to the name alone, and any copy to the
// file in its proper place. Between other copies that differ, it is not for the runner to choose.
static Found choose(Files files, const Exercise *exercise, Exercises all, Exercises marked) {
    Found found = {.note = ""};
    const File *chosen = NULL;
    const char *doubt = NULL;
    EACH(file, files) {
        if (!is_for(file, exercise, all)) continue;
        const Exercise *other = rival(file, exercise, marked);
        if (other != NULL) {
            found.note = format("ambiguous: %s could also be %s", file->shown, other->name);
        } else if (!is_started(exercise, file->path)) {
            found.path = file->path;
        } else if (equal(file->shown, exercise->file)) {
            return (Found){.path = file->path, .is_started = true, .note = ""};
        } else if (chosen == NULL ||
                   fit_of(file->stem, exercise) > fit_of(chosen->stem, exercise)) {
            chosen = file;
            doubt = NULL;
        } else if (fit_of(file->stem, exercise) == fit_of(chosen->stem, exercise) &&
                   !is_same_answer(chosen, file)) {
            doubt = format("ambiguous: %s and %s differ", chosen->shown, file->shown);
        }
    }
    if (doubt != NULL) return (Found){.note = doubt};
    return chosen != NULL ? (Found){.path = chosen->path, .is_started = true, .note = ""} : found;
}

static void warn(const Student *student, const char *problem) {
    Page page = page_for(stderr);
    page_add(&page, PLAIN, format("learn: %s: %s", student->shown, problem));
    page_print(&page, stderr);
}

static Search search_uploads(const Student *student, PathKind kind) {
    Search search = {.room = (size_t)UNPACKED_MEGABYTES << 20};
    const char *doubt = student->doubt;
    EACH(upload, student->uploads) {
        if (doubt != NULL) break;
        const char *top = path_real(upload->path);
        if (top == NULL) PUSH(&search.problems, "there is no such file or folder");
        if (top != NULL) search_in(&search, upload->path, is_folder(top) ? "" : upload->file, top);
    }
    // What a platform has filed under one student is theirs, however they named it.
    if (kind == AS_NAMED && student->uploads.items->label == NULL && search.other_label != NULL) {
        doubt = format("ambiguous: %s and %s in it look like two students. Name the export itself, "
                       "or say --as student",
                       search.label, search.other_label);
    }
    return doubt != NULL ? (Search){.problems = STRINGS(doubt), .is_unchecked = true} : search;
}

// It may be the answer that is missing.
static const File *first_stray(Files files, Exercises all) {
    EACH(file, files) {
        if (!names_an_exercise(file->stem, all)) return file;
    }
    return NULL;
}

Found *find_answers(const Student *student, PathKind kind, Exercises all, Exercises marked) {
    Search search = search_uploads(student, kind);
    Found *found = pool_alloc(marked.count * sizeof *found);
    bool is_empty = search.problems.count == 0, is_whole = true;
    for (size_t i = 0; i < marked.count; i++) {
        found[i] = choose(search.files, &marked.items[i], all, marked);
        if (*found[i].note != '\0') warn(student, found[i].note);
        is_whole &= found[i].is_started;
        is_empty &= found[i].path == NULL && *found[i].note == '\0';
    }
    const File *stray = is_whole ? NULL : first_stray(search.files, all);
    if (stray != NULL) {
        PUSH(&search.problems, format("%s has the name of no exercise", stray->shown));
    } else if (is_empty) {
        PUSH(&search.problems, "no file has the name of an exercise");
    }
    EACH(problem, search.problems) warn(student, *problem);
    const char *problems = join(search.problems, "; ");
    for (size_t i = 0; i < marked.count; i++) {
        if (!found[i].is_started && *found[i].note == '\0') found[i].note = problems;
        found[i].is_unchecked = search.is_unchecked && !found[i].is_started;
    }
    return found;
}
