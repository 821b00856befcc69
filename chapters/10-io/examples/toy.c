// A read on chapter 3's block_on, which knows nothing of sockets: the reactor's thread wakes it.
#include "03-waker/block-on.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <wakelings/io.h>
#include <wakelings/io_reactor.h>

static WkIo ours, theirs;

static void *peer(void *unused) {
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    theirs.kind->write(theirs.fd, "hello", 5);
    return unused;
}

int main(void) {
    if (wk_socket_pair(&ours, &theirs) != 0 || wk_reactor_start_thread() != 0) return 1;
    pthread_t thread;
    pthread_create(&thread, NULL, peer, NULL);

    char text[16] = "";
    WkRead read = wk_read(&ours, text, sizeof text - 1);
    toy_block(&read.future);
    printf("read %zu bytes: %s\n", read.output.count, text);

    pthread_join(thread, NULL);
    wk_io_close(&ours);
    wk_io_close(&theirs);
    wk_reactor_stop_thread();
}
