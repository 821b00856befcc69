// A poll function that belongs to another future.
// gcc: incompatible
// clang: incompatible
#include "common.h"

WkPoll number_poll(Number *self, WkContext *cx);

#ifdef TRAP
WK_FUTURE(Word, .poll = number_poll);
#else
WK_FUTURE(Number, .poll = number_poll);
#endif
