#include "05-select/service.h"

#include <wakelings/async.h>

static void request_cleanup(ToyRequest *self) {
    if (self->number > 0) self->service->in_flight--;
}

ASYNC(ToyRequest, .cleanup = request_cleanup) {
    self->number = ++self->service->requests;
    self->service->in_flight++;
    AWAIT(self->sleep, toy_sleep(self->service->ms));
    if (self->number <= self->service->failures) RETURN(WK_NONE(int));
    RETURN(WK_SOME(int, self->service->answer));
}
END_ASYNC

ToyRequest toy_request(ToyService *service) {
    return WK_NEW(ToyRequest, .service = service);
}
