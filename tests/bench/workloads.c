#include "workloads.h"

#include <stdio.h>

void bench_require(bool ok, const char *what) {
    if (ok) return;
    fprintf(stderr, "bench: failed: %s\n", what);
    exit(EXIT_FAILURE);
}

void bench_check_sum(uint64_t n, uint64_t sum) {
    bench_require(sum == n * (n - 1) / 2, "the checksum");
}

double bench_finish(WkInstant start, uint64_t n, uint64_t sum) {
    const WkDuration elapsed = wk_since(start);
    bench_check_sum(n, sum);
    return (double)elapsed.nanos / (double)n;
}

ASYNC(JoinSum) {
    for (; self->joined < self->count; self->joined++) {
        AWAIT_LENT(self->handles[self->joined]);
        wk_drop(&self->handles[self->joined].future);
        self->output += self->handles[self->joined].output.value;
    }
}
END_ASYNC

JoinSum bench_join_sum(WkJoinHandle(uint64_t) *handles, uint64_t count) {
    return WK_NEW(JoinSum, .handles = handles, .count = count);
}
