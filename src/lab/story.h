// The short timeline in a diagnosis: the last few events that bear on the failure.
#ifndef LAB_STORY_H
#define LAB_STORY_H

#include <lab/reader.h>

// Prints nothing if nothing of note happened.
void lab_print_story(FILE *out, const LabReader *reader, const char *mistake);

#endif
