#include "file.h"

#include "fail.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

const char *path_join(const char *folder, const char *name) {
    return name[0] == '/' ? name : format("%s/%s", folder, name);
}

const char *path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slice(path, slash) : ".";
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *path_real(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) != NULL ? format("%s", real) : NULL;
}

const char *path_shown(const char *path) {
    const char *here = path_real(".");
    const char *relative = here != NULL ? after(path, format("%s/", here)) : NULL;
    return relative != NULL ? relative : path;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_has_bytes(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > 0;
}

static const char *nearest_existing(const char *path) {
    while (!file_exists(path) && strchr(path, '/') != NULL) path = path_folder(path);
    return path;
}

bool is_writable(const char *path) {
    return access(nearest_existing(path), W_OK) == 0;
}

bool has_room(const char *path) {
    enum { ENOUGH_BYTES = 32 << 20 };
    struct statvfs disk;
    return statvfs(nearest_existing(path), &disk) != 0 ||
           (uint64_t)disk.f_bavail * disk.f_frsize >= ENOUGH_BYTES;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

int read_all(int descriptor, size_t limit, Buffer *bytes) {
    char chunk[1 << 14];
    while (bytes->length <= limit) {
        const ssize_t length = read(descriptor, chunk, sizeof chunk);
        if (length == 0) return 0;
        if (length > 0) append_bytes(bytes, chunk, (size_t)length);
        if (length < 0 && errno != EINTR) return errno;
    }
    return EFBIG;
}

bool file_load(const char *path, size_t limit, Buffer *bytes) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    struct stat status;
    const bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    const int error = is_regular ? read_all(descriptor, limit, bytes) : EINVAL;
    close(descriptor);
    errno = error;
    return error == 0;
}

const char *file_read_or(const char *path, const char *otherwise) {
    Buffer bytes = {0};
    return file_load(path, SIZE_MAX, &bytes) ? buffer_text(&bytes) : otherwise;
}

const char *file_read(const char *path) {
    const char *text = file_read_or(path, NULL);
    if (text == NULL) {
        fail("cannot read %s: %s", path, strerror(errno));
    }
    return text;
}

void file_write(const char *path, const char *text) {
    const char *folder = path_folder(path);
    make_folders(folder);
    const char *draft = format("%s/.%s.learn-%ld", folder, path_name(path), (long)getpid());
    struct stat old;
    const mode_t mode = stat(path, &old) == 0 ? (old.st_mode & 0777) | 0600 : 0666;
    const int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (file == NULL || fputs(text, file) < 0 || fclose(file) != 0 || rename(draft, path) != 0) {
        const int error = errno;
        unlink(draft);
        fail("cannot write %s: %s", path, strerror(error));
    }
}

void file_move(const char *from, const char *to) {
    make_folders(path_folder(to));
    if (rename(from, to) != 0) {
        fail("cannot move %s to %s: %s", from, to, strerror(errno));
    }
}

int file_lock(const char *path) {
    make_folders(path_folder(path));
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0 || flock(descriptor, LOCK_EX) != 0) {
        fail("cannot lock %s: %s", path, strerror(errno));
    }
    return descriptor;
}

void make_folders(const char *path) {
    if (*path == '\0' || file_exists(path)) {
        return;
    }
    make_folders(path_folder(path));
    if (mkdir(path, 0777) != 0 && errno != EEXIST) {
        fail("cannot make the folder %s: %s", path, strerror(errno));
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static Strings list_folder(const char *path, bool with_hidden) {
    Strings names = {0};
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (with_hidden ? !equal(name, ".") && !equal(name, "..") : *name != '.') {
            PUSH(&names, format("%s", name));
        }
        free(entries[i]);
    }
    free(entries);
    return names;
}

Strings folder_names(const char *path) {
    return list_folder(path, false);
}

Strings all_folder_names(const char *path) {
    return list_folder(path, true);
}
