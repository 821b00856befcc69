// A shop's ledger, and a sale that has to wait for it.
#ifndef CHAPTERS_LEDGER_H
#define CHAPTERS_LEDGER_H

#include <wakelings/mutex.h>
#include <wakelings/oneshot.h>
#include <wakelings/select_engine.h>

typedef struct {
    WkMutex mutex; // guards both counts
    int sold;
    int lost;
} Ledger;

typedef struct {
    WkFuture future;
    Ledger *ledger;
    WkOneshotReceiver(WkUnit) walk_out;
    WkSelect select;
    WkAcquire for_sale;
    WkAcquire for_loss;
    WkUnit output;
} Sale;

// Waits for the ledger, and adds one to `sold`. If `walk_out` is ready first, it still waits for
// the ledger, and adds one to `lost` instead. Cancelling records nothing.
Sale ledger_sale(Ledger *ledger, WkOneshotReceiver(WkUnit) walk_out);

#endif
