#include "workloads.h"

#include <stdio.h>
#include <time.h>

uint64_t bench_size;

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

double bench_cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double bench_resident_bytes(void) {
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    bench_require(file != NULL, "opening /proc/self/smaps_rollup");
    char line[256];
    double kib = 0;
    while (kib == 0 && fgets(line, sizeof line, file) != NULL) {
        if (strncmp(line, "Rss:", 4) == 0) kib = strtod(line + 4, NULL);
    }
    fclose(file);
    return kib * 1024;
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
