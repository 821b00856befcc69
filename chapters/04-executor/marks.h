// A task's marks: the little that it remembers in order to decide whether it should be queued, and
// whether it should be polled. Every call is made with the task's lock held.
#ifndef TOY_MARKS_H
#define TOY_MARKS_H

#include <stdbool.h>

// A new task's marks are all false.
typedef struct {
    bool queued;
    bool finished;
} ToyMarks;

// The task has been woken. Returns true if the caller must push it on the run queue.
bool toy_marks_on_wake(ToyMarks *marks);

// The task has been popped off the run queue. Returns true if the caller must now poll it.
bool toy_marks_on_pop(ToyMarks *marks);

// The task's future has answered Ready, or is being cancelled. Sets `finished`.
void toy_marks_on_finish(ToyMarks *marks);

#endif
