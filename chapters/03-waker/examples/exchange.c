// Two futures meet an executor: one has its answer ready, and one must wait for a thread.
#include "01-poll/ready.h"
#include "03-waker/block-on.h"
#include "03-waker/naive-sleep.h"
#include <stdio.h>

int main(void) {
    toy_block_on(toy_ready(1));
    toy_block_on(toy_naive_sleep(100));
    puts("both finished");
}
