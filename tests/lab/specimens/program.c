// A program with its own main, for commands.sh to trace. With an argument it stalls.
#include "../threads.h"

THREAD(timer, Flag, flag) {
    nap_ms(3600 * 1000L);
    puts("an hour later");
    raise_flag(flag);
}

int main(int argc, char **argv) {
    (void)argv;
    Flag flag = LOWERED;
    if (argc == 1) pthread_detach(START(timer, &flag));
    await_flag(&flag);
    puts("done");
}
