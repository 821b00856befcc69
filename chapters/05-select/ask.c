#include "05-select/ask.h"

ASYNC(ToyRetry) {
    for (;;) {
        SELECT(self->select)
        ON(self->to_one, toy_request(self->one), MATCH(self->to_one.output.some)) {
            RETURN(self->to_one.output.value);
        }
        ON(self->to_other, toy_request(self->other), MATCH(self->to_other.output.some)) {
            RETURN(self->to_other.output.value);
        }
        ELSE {
            AWAIT(self->pause, toy_sleep(TOY_RETRY_PAUSE_MS));
        }
        END_SELECT
    }
}
END_ASYNC

static ToyRetry retry(ToyService *one, ToyService *other) {
    return WK_NEW(ToyRetry, .one = one, .other = other);
}

ASYNC(ToyAsk) {
    SELECT(self->select)
    ON(self->retry, retry(self->one, self->other)) {
        RETURN(WK_SOME(int, self->retry.output));
    }
    ON(self->deadline, toy_sleep(self->ms)) {
        RETURN(WK_NONE(int));
    }
    END_SELECT
}
END_ASYNC

ToyAsk toy_ask(ToyService *one, ToyService *other, long ms) {
    return WK_NEW(ToyAsk, .one = one, .other = other, .ms = ms);
}
