// A future that keeps its place in a buffer of its own.
#ifndef TOY_DIGITS_H
#define TOY_DIGITS_H

#include <wakelings/box.h>

// Adds up the decimal digits of `number`, one in each poll, and gives the sum in the poll after the
// last digit.
WkBox(int) toy_add_digits(unsigned number);

#endif
