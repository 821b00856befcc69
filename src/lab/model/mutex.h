// What the rest of the model needs to know of mutexes.
#ifndef LAB_MODEL_MUTEX_H
#define LAB_MODEL_MUTEX_H

#include <pthread.h>

// The id of the thread that holds the mutex, or -1.
int lab_mutex_holder(const pthread_mutex_t *mutex);

#endif
