// `bench WORKLOAD N` runs one workload, and prints `wakelings WORKLOAD N VALUE UNIT`.
#include "workloads.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

// The workloads divide their work into as many as a thousand equal parts.
enum { STEP = 1000, MOST = 1000000000 };

typedef struct {
    const char *name;
    double (*run)(uint64_t n);
    const char *unit;
} Workload;

static const Workload workloads[] = {
    {"spawn", bench_spawn, "ns/task"},
    {"yield", bench_yield, "ns/yield"},
    {"pingpong", bench_pingpong, "ns/roundtrip"},
    {"mpsc", bench_mpsc, "ns/message"},
    {"select", bench_select, "ns/message"},
    {"timeout", bench_timeout, "ns/op"},
    {"sleepers", bench_sleepers, "cpu-ns/task"},
    {"idle", bench_idle, "bytes/task"},
    {"remote", bench_remote, "ns/message"},
    {"echo", bench_echo, "ns/roundtrip"},
    {NULL, NULL, NULL},
};

static int usage(void) {
    fprintf(stderr, "usage: bench WORKLOAD N (a multiple of %d, up to %d)\nworkloads:", STEP, MOST);
    for (const Workload *workload = workloads; workload->name != NULL; workload++) {
        fprintf(stderr, " %s", workload->name);
    }
    fputc('\n', stderr);
    return 2;
}

static const Workload *find(const char *name) {
    for (const Workload *workload = workloads; workload->name != NULL; workload++) {
        if (strcmp(workload->name, name) == 0) return workload;
    }
    return NULL;
}

static void *stay_idle(void *unused) {
    pause();
    return unused;
}

int main(int argc, char **argv) {
    if (argc != 3) return usage();
    const Workload *workload = find(argv[1]);
    char *end;
    const uint64_t n = strtoull(argv[2], &end, 10);
    if (workload == NULL || *end != '\0' || n == 0 || n > MOST || n % STEP != 0) return usage();

    // A second thread stops libc from taking its single-thread shortcuts.
    pthread_t idle;
    bench_require(pthread_create(&idle, NULL, stay_idle, NULL) == 0, "starting a thread");

    const double value = workload->run(n);
    printf("wakelings %s %" PRIu64 " %.1f %s\n", workload->name, n, value, workload->unit);
    return 0;
}
