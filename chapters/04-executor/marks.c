#include "04-executor/marks.h"

bool toy_marks_on_wake(ToyMarks *marks) {
    if (marks->queued || marks->finished) return false;
    marks->queued = true;
    return true;
}

bool toy_marks_on_pop(ToyMarks *marks) {
    // Cleared before the poll, so that a wake during the poll earns another.
    marks->queued = false;
    // A task that was woken during its last poll is in the queue, and finished.
    return !marks->finished;
}

void toy_marks_on_finish(ToyMarks *marks) {
    marks->finished = true;
}
