// Futures for the traps to be set with. Each trap compiles as it stands, and must not with -DTRAP.
#ifndef TESTS_TRAPS_COMMON_H
#define TESTS_TRAPS_COMMON_H

#include <wakelings/select.h>

typedef struct {
    WkFuture future;
    int output;
} Number;

typedef struct {
    WkFuture future;
    const char *output;
} Word;

Number number(int value);
Word word(void);

typedef struct {
    WkFuture future;
    WkSelect select;
    int kept;
    int array[2];
    Number number;
    int output;
} Body;

#endif
