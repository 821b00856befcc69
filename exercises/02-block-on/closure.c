// A closure that makes futures
//
// Write the async block and the call. The nth call of a scaler returns a future that loads the
// number under the key n, counting from 1, and gives it times the scaler's factor. Each future uses
// the factor as it was at the call, whatever happens to the scaler afterwards. See
// chapters/02-block-on/closure.h.
//
// Read:   book/02-block-on.md#blocks-and-closures
// Check:  ./learn check 02-block-on/closure

#include "02-block-on/closure.h"

#include <wakelings/async.h>

ASYNC(ToyScale) {
    wk_todo();
}
END_ASYNC

ToyScale toy_scaler_call(ToyScaler *scaler) {
    wk_todo();
}
