// Zips, which come from strangers. Info-ZIP's unzip does the work.
#ifndef LEARN_ARCHIVE_H
#define LEARN_ARCHIVE_H

#include "learn/base/text.h"

typedef struct {
    const char *path;
    Strings names;       // of its files and folders
    const char *problem; // why it is not unpacked, such as "is encrypted"; or NULL
    bool is_sound;       // the problem lies with this machine, and not with the zip
} Archive;

// Stops the runner if Info-ZIP's unzip is not installed.
Archive archive_open(const char *path);

// Unpacks the files that fit `patterns` into a scratch folder, and takes their size off `room`.
// Returns the folder; or sets the archive's problem, and returns NULL.
const char *archive_unpack(Archive *archive, Strings patterns, size_t *room);

#endif
