// The files that are made from a reference solution: the skeleton, and the edited solutions.
#ifndef LEARN_SKELETON_H
#define LEARN_SKELETON_H

#include "course.h"
#include "hunks.h"
#include "source.h"

const char *reference_of(const Exercise *exercise);

// The task as a comment, then the code that the exercise's kind gives.
const char *skeleton_of(const Exercise *exercise);
const char *task_comment(const Exercise *exercise);
const char *skeleton_code(const Exercise *exercise);

// Whether this kit is a handout, with no hints, and the skeleton's code for a reference.
bool is_withheld(const Exercise *exercise);

// Replaces the body of each named function with wk_todo(). `origin` names the code in an error.
const char *blank_functions(const char *code, Strings names, const char *origin);

// The functions of `reference` that the skeleton leaves to the learner.
Declarations learners_functions(const Exercise *exercise, const char *reference);

// The solutions in tests/wrong/CHAPTER/NAME.edits, and the text of one of them.
Edits edits_of(const Exercise *exercise);
const char *edited_solution(const Exercise *exercise, const char *id);

#endif
