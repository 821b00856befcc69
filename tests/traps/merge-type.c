// A merge of streams with two types of item.
// gcc: one type of item
// clang: one type of item
#include "common.h"

#include <wakelings/iter.h>
#include <wakelings/merge.h>

WK_VALUE(char);
WK_STREAM_OF(char);
WK_ITER_OF(char);

#ifdef TRAP
WK_MERGE(Both, WkIter(int), WkIter(char));
#else
WK_MERGE(Both, WkIter(char), WkIter(char));
#endif
