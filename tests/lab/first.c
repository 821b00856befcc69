// A first test: one thread opens a gate while another waits at it.
#include <lab/lab.h>
#include <pthread.h>

static void *open_gate(void *script) {
    lab_open(script);
    return NULL;
}

TEST(a_gate_may_open_at_any_moment) {
    LabScript *gate = lab_script("Gate", .gated = true, .value = 7);
    LabFuture waiter = lab_future(gate);
    pthread_t opener;
    pthread_create(&opener, NULL, open_gate, gate);

    const int polls = lab_run(&waiter.future);
    EXPECT_EQ(waiter.output, 7, "the output");
    EXPECT_AS("needless-poll", polls <= 2, "one wait took %d polls", polls);
    pthread_join(opener, NULL);
}
