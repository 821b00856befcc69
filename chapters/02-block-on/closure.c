#include "02-block-on/closure.h"

#include <wakelings/async.h>

ASYNC(ToyScale) {
    AWAIT(self->load, toy_load(self->key));
    RETURN(self->load.output * self->factor);
}
END_ASYNC

ToyScale toy_scaler_call(ToyScaler *scaler) {
    scaler->calls++;
    return WK_NEW(ToyScale, .factor = scaler->factor, .key = scaler->calls);
}
