// Who is in the class. A path is one student's, unless it holds the export of a course platform:
//
//     Moodle   NAME_ID_assignsubmission_file/FILE   or   NAME_ID_assignsubmission_file_FILE
//     Canvas   NAME_ID_NUMBER_FILE                  or   NAME_LATE_ID_NUMBER_FILE
#ifndef LEARN_STUDENTS_H
#define LEARN_STUDENTS_H

#include "learn/course/course.h"

// What the teacher has said that each path is.
typedef enum { AS_NAMED, AS_STUDENT, AS_EXPORT } PathKind;

// A folder, zip or file that was handed in, and what a platform's name for it says.
typedef struct {
    const char *path;
    const char *file;  // as the student named it
    const char *label; // NAME_ID, or NAME; NULL if the name is not a platform's
    const char *name;
    const char *id;
    bool is_certain; // nobody would choose such a name, as they might lab_1_2026_ada.zip
} Upload;

typedef struct {
    Upload *items;
    size_t count;
} Uploads;

typedef struct {
    const char *shown; // in the column `student`
    const char *name;
    const char *id;    // or ""
    const char *doubt; // why this may be several students, and so gets no mark; or NULL
    Uploads uploads;
} Student;

typedef struct {
    Student *items;
    size_t count;
} Students;

// No student has uploads from two of `paths`.
Students list_students(Strings paths, PathKind kind, Exercises all);

Upload read_label(const char *path);

// Whether it is a folder, an archive or a C file.
bool may_hold_work(const Upload *upload);

// A student's file for one exercise.
typedef struct {
    const char *path; // NULL if there is none, or no telling which
    bool is_started;
    bool is_unchecked; // there may be work that could not be looked at
    const char *note;  // what the teacher should know, or ""
} Found;

// Returns one for each of `marked`, in order, and says on stderr what it could not use. It follows
// no link out of an upload.
Found *find_answers(const Student *student, PathKind kind, Exercises all, Exercises marked);

#endif
