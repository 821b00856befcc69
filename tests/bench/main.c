// `bench WORKLOAD N [SIZE]` runs one workload, and prints `RUNTIME WORKLOAD N VALUE UNIT`.
#include "workloads.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

// The workloads divide their work into as many as a thousand equal parts.
enum { STEP = 1000, MOST = 1000000000 };

static int usage(void) {
    fprintf(stderr,
            "usage: bench WORKLOAD N [SIZE]\n"
            "N is a multiple of %d and of SIZE, up to %d\nworkloads:",
            STEP, MOST);
    for (const Workload *workload = bench_workloads; workload->name != NULL; workload++) {
        fprintf(stderr, " %s", workload->name);
    }
    fputc('\n', stderr);
    return 2;
}

static const Workload *find(const char *name) {
    for (const Workload *workload = bench_workloads; workload->name != NULL; workload++) {
        if (strcmp(workload->name, name) == 0) return workload;
    }
    return NULL;
}

static void *stay_idle(void *unused) {
    pause();
    return unused;
}

// Zero for anything but a number from 1 to MOST.
static uint64_t number(const char *text) {
    char *end;
    const uint64_t value = strtoull(text, &end, 10);
    return *end == '\0' && value <= MOST ? value : 0;
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4) return usage();
    const Workload *workload = find(argv[1]);
    const uint64_t n = number(argv[2]);
    bench_size = argc == 4 ? number(argv[3]) : STEP;
    if (workload == NULL || n == 0 || bench_size == 0) return usage();
    if (n % STEP != 0 || n % bench_size != 0) return usage();

    // A second thread stops libc from taking its single-thread shortcuts.
    pthread_t idle;
    bench_require(pthread_create(&idle, NULL, stay_idle, NULL) == 0, "starting a thread");

    const double value = workload->run(n);
    printf("%s %s %" PRIu64 " %.1f %s\n", bench_runtime, workload->name, n, value, workload->unit);
    return 0;
}
