// Prints a story for a terminal, with a lane for each thread.
#ifndef LAB_TIMELINE_H
#define LAB_TIMELINE_H

#include <lab/timeline_view.h>

enum { NARROWEST_TERMINAL = 24 };

typedef struct {
    int width; // at least NARROWEST_TERMINAL
    bool colour;
    bool ascii;
} Terminal;

// Where the lanes do not fit side by side, each line names its thread. No line exceeds the width.
void timeline_print(const Story *story, const View *view, Steps steps, Terminal terminal);

#endif
