// An executor that spins
//
// Write toy_spin. It polls the future until it answers Ready, however long that takes, and then
// drops it. Give each poll a context whose waker is wk_noop_waker().
//
// Read:   book/02-block-on.md#who-calls-poll
// Check:  ./learn check 02-block-on/spin-on

#include "02-block-on/spin-on.h"

void toy_spin(WkFuture *future) {
    wk_todo();
}
