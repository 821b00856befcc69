// The workloads that chapter 4's toy can run. It has no reactor, and needs a thread for each sleep.
#include "toy.h"

#include "../workloads.h"

const char bench_runtime[] = "toy";

const Workload bench_workloads[] = {
    {"spawn", bench_spawn, "ns/task"},
    {"yield", bench_yield, "ns/yield"},
    {"pingpong", bench_pingpong, "ns/roundtrip"},
    {"mpsc", bench_mpsc, "ns/message"},
    {"select", bench_select, "ns/message"},
    {"remote", bench_remote, "ns/message"},
    {NULL, NULL, NULL},
};

ToyExecutor bench_toy;

// The toy moves a task's future to the heap, and the caller wants the root's output where it was.
typedef struct {
    WkFuture future;
    WkFuture *root;
    WkUnit output;
} Lent;

static WkPoll lent_poll(Lent *self, WkContext *cx) {
    return wk_poll(self->root, cx);
}

static void lent_drop(Lent *self) {
    wk_drop(self->root);
}

WK_FUTURE(Lent, .poll = lent_poll, .drop = lent_drop);

void bench_toy_run(WkFuture *root) {
    toy_executor_init(&bench_toy);
    toy_spawn_detached(&bench_toy, WK_NEW(Lent, .root = root));
    toy_executor_run(&bench_toy);
    toy_executor_destroy(&bench_toy);
}
