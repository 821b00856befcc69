// Keeps a list of the blocks that a test has allocated and not freed.
#ifndef LAB_MODEL_HEAP_H
#define LAB_MODEL_HEAP_H

// Reports the oldest block that is left, and forgets them all.
void lab_heap_finish(void);

#endif
