// A merge of C files, declaration by declaration, so that a skeleton may be rewritten and
// reordered.
#ifndef LEARN_MERGE_H
#define LEARN_MERGE_H

#include "learn/base/text.h"

// Which of the learner's changes are kept. The second leaves out those to the code that was given.
typedef enum { ALL_CHANGES, ONLY_THE_ANSWER } Changes;

// Returns `new`, with the code and comments of `mine` that no `older` skeleton has, and the older
// helpers that this code still needs. That is `mine` itself if no code is added, removed or
// renamed, and NULL if its braces do not match. Each line of `renames` is `OLD NEW`, or a #
// comment.
const char *merge_code(const char *mine, Strings older, const char *new, const char *renames,
                       Changes kept);

#endif
