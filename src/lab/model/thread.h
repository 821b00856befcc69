// The threads that a program starts.
#ifndef LAB_MODEL_THREAD_H
#define LAB_MODEL_THREAD_H

// Lets every thread run to its end, reports one that cannot or that nobody reaped, and forgets
// them.
void lab_threads_finish(void);

#endif
