// Chapter 3's sleep on the library's executor: its wake comes from another thread.
#include "03-waker/sleep.h"

#include <stdio.h>
#include <wakelings/executor.h>

int main(void) {
    ToySleep root = toy_sleep(100);
    wk_run(&root.future);
    puts("woken");
}
