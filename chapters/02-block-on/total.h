// A loop with an await in it.
#ifndef TOY_TOTAL_H
#define TOY_TOTAL_H

#include <wakelings/box.h>

// Loads the numbers under the keys 1 to `last_key`, one after another, and gives their sum.
WkBox(int) toy_total(int last_key);

#endif
