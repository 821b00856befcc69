#include "students.h"

#include "archive.h"
#include "filename.h"
#include "learn/base/fail.h"
#include "learn/base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOODLE_MARKER "_assignsubmission_"

enum { EXPORT_MEGABYTES = 2048 };

// What follows a number and an underscore at the start of `text`, or NULL.
static const char *after_number(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && text[digits] == '_' ? text + digits + 1 : NULL;
}

// Moodle gives its default group no ID.
static Upload read_moodle_label(const char *path, const char *marker) {
    const char *label = slice(path_name(path), marker), *gap = strrchr(label, '_');
    const char *kind_end = strchr(marker + strlen(MOODLE_MARKER), '_');
    return (Upload){.path = path,
                    .file = kind_end != NULL ? kind_end + 1 : "",
                    .label = label,
                    .name = gap != NULL ? slice(label, gap) : label,
                    .id = gap != NULL ? gap + 1 : "",
                    .is_certain = true};
}

// What follows the student's label in Canvas's name for a file, or NULL if `rest` is not that.
static const char *file_after_label(const char *rest) {
    return equal(rest, "text.html") || equal(rest, "link.html") ? rest : after_number(rest);
}

Upload read_label(const char *path) {
    const char *text = path_name(path), *marker = strstr(text, MOODLE_MARKER);
    if (marker != NULL) return read_moodle_label(path, marker);
    const char *name = after(text, "LATE_") ?: text;
    const bool is_anonymous = starts_with(name, "anon_");
    for (const char *gap = strchr(name, '_'); gap != NULL; gap = strchr(gap + 1, '_')) {
        const char *end = strchr(gap + 1, '_');
        if (end == NULL || file_after_label(end + 1) == NULL) continue;
        if (!is_anonymous && !after_number(gap + 1)) continue;
        if (is_folder(path)) break; // Canvas makes none
        return (Upload){.path = path,
                        .file = file_after_label(end + 1),
                        .label = slice(text, end),
                        .name = replace(slice(name, gap), "_LATE", ""),
                        .id = slice(gap + 1, end),
                        .is_certain = is_anonymous};
    }
    return (Upload){.path = path, .file = text};
}

bool may_hold_work(const Upload *upload) {
    return is_folder(upload->path) || is_work(upload->file) || is_other_archive(upload->file);
}

// A student's name may start with a dot. What starts with `._` is macOS's note on another file.
static bool is_hidden(const Upload *upload) {
    const char *name = path_name(upload->path);
    return equal(name, "__MACOSX") || starts_with(name, upload->is_certain ? "._" : ".");
}

// What an export in `folder` would be made of, past any folders that only wrap it. It is empty if
// no work there has a label.
static Uploads uploads_in(const char *folder) {
    Uploads uploads = {0};
    bool has_labels = false;
    const Strings names = all_folder_names(folder);
    EACH(name, names) {
        const Upload upload = read_label(path_join(folder, *name));
        if (is_link(upload.path) || is_hidden(&upload)) continue;
        if (upload.label != NULL || may_hold_work(&upload)) PUSH(&uploads, upload);
        has_labels |= upload.label != NULL && may_hold_work(&upload);
    }
    if (has_labels) return uploads;
    return uploads.count == 1 ? uploads_in(uploads.items[0].path) : (Uploads){0};
}

// A zip is unpacked here only if something in it has a label.
static Uploads open_export(const char *path, const char **doubt) {
    if (is_folder(path) || !has_suffix(path, ".zip") || !file_exists(path)) return uploads_in(path);
    Archive archive = archive_open(path);
    bool has_labels = false, is_garbled = false;
    EACH(name, archive.names) {
        const char *marker = strstr(*name, MOODLE_MARKER);
        has_labels |= marker != NULL || read_label(*name).label != NULL;
        is_garbled |= marker != NULL && !starts_with(*name, as_utf8(slice(*name, marker)));
    }
    if (!has_labels) return (Uploads){0};
    if (is_garbled) {
        fprintf(stderr,
                "learn: unzip garbles some students' names in %s. The IDs and marks are right. To "
                "see the names, unpack it with `python3 -m zipfile -e`, and name the folder.\n",
                path);
    }
    size_t room = (size_t)EXPORT_MEGABYTES << 20;
    const char *folder = archive_unpack(&archive, STRINGS("*"), &room);
    if (folder != NULL) return uploads_in(folder);
    *doubt = format("it looks like an export, but %s. Unpack it yourself, and name the folder",
                    archive.problem);
    return (Uploads){0};
}

static int compare_ids(const void *left, const void *right) {
    return strcmp(((const Upload *)left)->id ?: "", ((const Upload *)right)->id ?: "");
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(((const Upload *)left)->path, ((const Upload *)right)->path);
}

// Why these names might not be a platform's, or NULL.
static const char *find_doubt(Uploads uploads, Exercises all) {
    qsort(uploads.items, uploads.count, sizeof *uploads.items, compare_ids);
    const Upload *zip = NULL;
    bool has_many_names = false;
    EACH(upload, uploads) {
        if (upload->label == NULL) return format("%s names no student", upload->file);
        has_many_names |= upload->is_certain || !equal(upload->name, uploads.items[0].name);
        if (upload->is_certain) continue;
        if (names_an_exercise(upload->name, all))
            return format("a student would be called %s, as an exercise is", upload->name);
        const Upload *last = upload > uploads.items ? upload - 1 : upload;
        if (equal(last->id, upload->id) && !equal(last->label, upload->label)) {
            return format("%s and %s have the same ID", last->label, upload->label);
        }
        if (!has_suffix(upload->file, ".zip")) continue;
        if (zip != NULL && equal(zip->label, upload->label)) {
            return format("%s and %s would be one student's", path_name(zip->path),
                          path_name(upload->path));
        }
        zip = upload;
    }
    return has_many_names ? NULL : format("every student would be %s", uploads.items[0].name);
}

// Only Moodle's names are trusted outside an export.
static Student one_student(const char *path, const char *shown) {
    Upload upload = read_label(path);
    if (!upload.is_certain) {
        const char *name = upload.file = path_name(path);
        const char *dot = is_folder(path) ? NULL : strrchr(name, '.');
        upload.name = dot != NULL ? slice(name, dot) : name;
        upload.id = "";
        upload.label = NULL;
    }
    Student student = {.shown = shown, .name = upload.name, .id = upload.id};
    PUSH(&student.uploads, upload);
    return student;
}

// Sorting brings each student's uploads together.
static void split_export(Students *students, const char *path, Uploads uploads) {
    qsort(uploads.items, uploads.count, sizeof *uploads.items, compare_paths);
    Student *last = NULL;
    EACH(upload, uploads) {
        const char *shown = path_join(path, upload->label ?: upload->file);
        if (upload->label == NULL) {
            PUSH(students, one_student(upload->path, shown));
            last = NULL;
        } else if (last != NULL && equal(last->shown, shown)) {
            last->uploads.count++;
        } else {
            PUSH(students, (Student){shown, upload->name, upload->id, NULL, {upload, 1}});
            last = &students->items[students->count - 1];
        }
    }
}

static void add_path(Students *students, const char *path, PathKind kind, Exercises all) {
    while (ends_with(path, "/") && strlen(path) > 1) path = slice(path, strrchr(path, '/'));
    Student student = one_student(path, path);
    const bool is_one =
        kind == AS_STUDENT || (kind == AS_NAMED && student.uploads.items->is_certain);
    const Uploads uploads = is_one ? (Uploads){0} : open_export(path, &student.doubt);
    if (kind == AS_EXPORT && uploads.count == 0) {
        fail("%s: %s", path, student.doubt ?: "no work in it is named as Moodle or Canvas would");
    }
    // One upload is one student's however it is read, and the path may be the better name.
    const bool is_export =
        uploads.count > 1 || kind == AS_EXPORT || (uploads.count == 1 && uploads.items->is_certain);
    const char *doubt = kind == AS_NAMED && is_export ? find_doubt(uploads, all) : NULL;
    if (doubt != NULL) {
        student.doubt = format("ambiguous: it looks like an export, but %s. Name each student's "
                               "path, or say --as export or --as student",
                               doubt);
    }
    if (is_export && doubt == NULL) {
        split_export(students, path, uploads);
    } else {
        PUSH(students, student);
    }
}

Students list_students(Strings paths, PathKind kind, Exercises all) {
    Students students = {0};
    EACH(path, paths) add_path(&students, *path, kind, all);
    return students;
}
