// Files and folders. A function that returns no error stops the runner with a message instead.
#ifndef LEARN_FILE_H
#define LEARN_FILE_H

#include "text.h"

const char *path_join(const char *folder, const char *name);
const char *path_folder(const char *path);
const char *path_name(const char *path);

// The absolute path, without links, of something that exists; otherwise NULL.
const char *path_real(const char *path);

// The absolute `path` as the user would type it: relative, if it lies under the current folder.
const char *path_shown(const char *path);

bool file_exists(const char *path);
bool is_folder(const char *path); // or a link to one
bool is_link(const char *path);
bool file_has_bytes(const char *path);

// Whether this user may write there, and whether its disk has room for a check. What does not
// exist yet is judged by the nearest folder above it.
bool is_writable(const char *path);
bool has_room(const char *path);

// Appends all that can be read. Returns 0, or an errno value: EFBIG past `limit` bytes.
int read_all(int descriptor, size_t limit, Buffer *bytes);

// Appends a regular file's bytes. Returns false and sets errno if it cannot, or if there are more
// than `limit` of them (EFBIG).
bool file_load(const char *path, size_t limit, Buffer *bytes);

const char *file_read(const char *path) __attribute__((returns_nonnull));
const char *file_read_or(const char *path, const char *otherwise);

// Replaces a file in one step, so that no reader and no crash ever sees half of it. Its mode gives
// other users no more than the old one did.
void file_write(const char *path, const char *text);

// Moves a file, making the folders on the way.
void file_move(const char *from, const char *to);

// Waits for an exclusive lock, which lasts until the returned descriptor is closed or the process
// dies, and so is never stale.
int file_lock(const char *path);

void make_folders(const char *path);
void remove_tree(const char *path);

// The names in a folder, sorted, without the hidden ones or with them. Empty if it is not a folder.
Strings folder_names(const char *path);
Strings all_folder_names(const char *path);

#endif
