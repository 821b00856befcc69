// The first draft of an executor, put through three trials.
#include "04-executor/draft.h"
#include "01-poll/stopwatch.h"
#include "04-executor/trials.h"
#include <stdio.h>

static void try_noisy(ToyDraft *draft) {
    ToyFindings seen = {0};
    const long start = toy_elapsed_ms();
    toy_draft_spawn(draft, wk_box(WkUnit, toy_noisy(&seen)));
    while (toy_draft_step(draft)) {
    }
    printf("noisy:      %ld ms, polls: %d, different wakers: %d\n", toy_elapsed_ms() - start,
           seen.polls, seen.wakers);
}

static void try_forgetful(ToyDraft *draft) {
    const long start = toy_elapsed_ms();
    toy_draft_spawn(draft, wk_box(WkUnit, toy_forgetful()));
    bool running = true;
    while (running && toy_elapsed_ms() - start < 2000) {
        running = toy_draft_step(draft);
    }
    printf("forgetful:  %s after %ld ms\n", running ? "still waiting" : "gave up",
           toy_elapsed_ms() - start);
}

int main(void) {
    static ToyFindings hoard;
    ToyDraft draft;
    toy_draft_init(&draft);
    try_noisy(&draft);
    try_forgetful(&draft);
    toy_draft_spawn(&draft, wk_box(WkUnit, toy_hoarder(&hoard)));
    toy_draft_step(&draft);
    toy_draft_destroy(&draft);
    printf("hoarder:    %s\n", hoard.dropped ? "dropped" : "never dropped");
}
