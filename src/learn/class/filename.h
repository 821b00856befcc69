// What a file's name says: its kind, and the exercise that it is for.
#ifndef LEARN_FILENAME_H
#define LEARN_FILENAME_H

#include "learn/course/course.h"

// The name in lower case, without .c or .c.txt; NULL if it is no C file.
const char *stem_of(const char *name);

// Whether `name` ends so, in either case.
bool has_suffix(const char *name, const char *suffix);

// Whether it is named as a C file or a zip.
bool is_work(const char *name);

// Whether it is named as an archive that is not a zip.
bool is_other_archive(const char *name);

typedef enum { UNNAMED, AMONG_WORDS, NAMED } Fit;

// Canvas calls a later upload NAME-1.c or NAME-UUID.c, and a browser NAME (1).c. A student may add
// words, as in s1234567_NAME.c.
Fit fit_of(const char *stem, const Exercise *exercise);

// Whether the name of an exercise is among the words of `text`.
bool names_an_exercise(const char *text, Exercises all);

#endif
