#include "09-locks/ledger.h"

#include <wakelings/select.h>

static void tidy_up(Sale *self) {
    wk_drop(&self->walk_out.future);
}

ASYNC(Sale, .cleanup = tidy_up) {
    SELECT_BIASED(self->select)
    ON(self->for_sale, wk_mutex_lock(&self->ledger->mutex)) {
        self->ledger->sold++;
        wk_permit_release(&self->for_sale.output);
    }
    ON_LENT(self->walk_out) {
        AWAIT(self->for_loss, wk_mutex_lock(&self->ledger->mutex));
        self->ledger->lost++;
        wk_permit_release(&self->for_loss.output);
    }
    END_SELECT
}
END_ASYNC

Sale ledger_sale(Ledger *ledger, WkOneshotReceiver(WkUnit) walk_out) {
    return WK_NEW(Sale, .ledger = ledger, .walk_out = walk_out);
}
