#include "backup.h"

#include "kit.h"
#include "learn/base/fail.h"
#include "learn/base/file.h"
#include "skeleton.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char *backup_path(const Exercise *exercise, size_t number) {
    return in_kit(format(".learn/backups/%s.%zu.c", exercise->name, number));
}

// The number of the newest backup, or 0.
static size_t last_backup(const Exercise *exercise) {
    const Strings names = folder_names(path_folder(backup_path(exercise, 0)));
    size_t last = 0;
    EACH(name, names) {
        const size_t number =
            to_count(after(*name, format("%s.", path_name(exercise->name))) ?: "");
        last = number > last ? number : last;
    }
    return last;
}

// Copies the learner's file to a name that was never used before, and returns that path. The copy
// is private, since the file or a folder above it may be.
static const char *back_up(const Exercise *exercise) {
    Buffer work = {0};
    if (!file_load(in_kit(exercise->file), SIZE_MAX, &work)) {
        if (errno == ENOENT) return NULL;
        fail("cannot back up %s, so it stays as it is: %s", exercise->file,
             errno == EINVAL ? "it is not a plain file" : strerror(errno));
    }
    const char *path;
    int backup;
    do { // O_EXCL keeps two runners from taking the same number.
        path = backup_path(exercise, last_backup(exercise) + 1);
        make_folders(path_folder(path));
        backup = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    } while (backup < 0 && errno == EEXIST);
    if (backup < 0 || write(backup, buffer_text(&work), work.length) != (ssize_t)work.length ||
        fsync(backup) != 0 || close(backup) != 0) {
        fail("cannot write %s, so %s stays as it is: %s", path, exercise->file, strerror(errno));
    }
    return path;
}

const char *replace_work(const Exercise *exercise, const char *code) {
    const char *file = in_kit(exercise->file);
    if (is_link(file) && !file_exists(file)) {
        fail("%s is a link to a file that is missing, so it stays as it is", exercise->file);
    }
    if (!is_writable(path_folder(path_real(file) ?: file))) {
        fail("you may not write in the folder of %s. Work in a copy of the kit.", exercise->file);
    }
    const char *backup = back_up(exercise);
    file_write(path_real(file) ?: file, code);
    return backup;
}

static const char *how_to_restore(const char *backup, const char *file) {
    return format("To get it back:\n    cp %s %s", shell_quote(path_shown(backup)),
                  shell_quote(path_shown(file)));
}

const char *reset_exercise(const Exercise *exercise) {
    const char *file = in_kit(exercise->file);
    const char *skeleton = skeleton_of(exercise);
    if (equal(file_read_or(file, ""), skeleton)) {
        const size_t last = last_backup(exercise);
        if (last == 0) return format("%s is the skeleton already.", exercise->file);
        return format("%s is the skeleton already. Your earlier work is still saved. %s",
                      exercise->file, how_to_restore(backup_path(exercise, last), file));
    }
    const char *backup = replace_work(exercise, skeleton);
    if (backup == NULL) return format("%s was missing, and is the skeleton again.", exercise->file);
    return format("%s is the skeleton again. Your work is saved. %s", exercise->file,
                  how_to_restore(backup, file));
}
