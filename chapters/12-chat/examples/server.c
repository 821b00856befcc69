// The chat server, for real clients: try `nc 127.0.0.1 7000` in two other terminals.
#include "12-chat/client.h"
#include "12-chat/serve.h"

#include <ctype.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <wakelings/executor.h>
#include <wakelings/io_signal.h>
#include <wakelings/select.h>

enum { DEFAULT_PORT = 7000, DEFAULT_IDLE = 600, LONGEST_IDLE = 1000000, WRONG_CALL = 2 };

typedef struct {
    uint16_t port;
    unsigned long idle_seconds;
} Options;

static void print_help(void) {
    printf("Usage: ./learn run 12-chat/server -- [--port N] [--idle SECONDS]\n\n"
           "Listens on 127.0.0.1, and relays each line to all the other clients.\n\n"
           "  --port N        the port (%d); 0 takes any that is free\n"
           "  --idle SECONDS  drops a client that sends no line for this long (%d)\n\n"
           "It also drops a client that sends a line of more than %d bytes, or leaves more than\n"
           "%d KiB unread beyond what the kernel holds. Ctrl-C stops it.\n",
           DEFAULT_PORT, DEFAULT_IDLE, CHAT_LINE_MAX, CHAT_OUTBOX_MAX / 1024);
}

static unsigned long parse_number(const char *option, const char *text, unsigned long least,
                                  unsigned long most) {
    char *end = NULL;
    const unsigned long number = strtoul(text, &end, 10);
    if (isdigit((unsigned char)*text) && *end == '\0' && number >= least && number <= most) {
        return number;
    }
    fprintf(stderr, "%s needs a number from %lu to %lu, not \"%s\".\n", option, least, most, text);
    exit(WRONG_CALL);
}

static _Noreturn void refuse(const char *word, const char *complaint) {
    fprintf(stderr, "\"%s\" %s. Try --help.\n", word, complaint);
    exit(WRONG_CALL);
}

static Options parse_options(int count, char **words) {
    static const struct option known[] = {{"port", required_argument, NULL, 'p'},
                                          {"idle", required_argument, NULL, 'i'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    Options options = {DEFAULT_PORT, DEFAULT_IDLE};
    while (optind < count) {
        const char *word = words[optind];
        switch (getopt_long(count, words, "+:h", known, NULL)) {
        case 'p':
            options.port = (uint16_t)parse_number("--port", optarg, 0, UINT16_MAX);
            break;
        case 'i':
            options.idle_seconds = parse_number("--idle", optarg, 1, LONGEST_IDLE);
            break;
        case 'h':
            print_help();
            exit(EXIT_SUCCESS);
        case ':':
            refuse(word, "needs a number after it");
        default:
            refuse(word, "is not an option");
        }
    }
    return options;
}

// A process usually starts with a limit of 1,024 descriptors, and may raise it.
static void allow_many_clients(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

static WkSignal interrupt, terminate;

typedef struct {
    WkFuture future;
    WkSelect select;
    WkSignalRecv interrupted, terminated;
    WkUnit output;
} Stop;

ASYNC(Stop) {
    SELECT(self->select)
    ON(self->interrupted, wk_signal_recv(&interrupt)) {
    }
    ON(self->terminated, wk_signal_recv(&terminate)) {
    }
    END_SELECT
}
END_ASYNC

// Returns 0, or the error that kept it from starting.
static int serve(Options options) {
    WkListener listener;
    int error = wk_signal_listen(&interrupt, SIGINT);
    if (error == 0) error = wk_signal_listen(&terminate, SIGTERM);
    if (error == 0) error = wk_listen(&listener, wk_loopback(options.port));
    if (error != 0) return error;

    printf("Listening on 127.0.0.1:%d. Lines may have %d bytes. Ctrl-C stops the server.\n",
           wk_address_port(&listener.address), CHAT_LINE_MAX);
    ChatServer server =
        chat_serve(listener, wk_seconds(options.idle_seconds), wk_box(WkUnit, WK_NEW(Stop)));
    wk_run(&server.future);
    printf("Stopped. Clients served: %lu.\n", server.room.seats);
    return 0;
}

int main(int count, char **words) {
    const Options options = parse_options(count, words);
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN); // The chat goes on if whoever was reading stdout leaves.
    allow_many_clients();

    const int error = serve(options);
    wk_signal_close(&interrupt);
    wk_signal_close(&terminate);
    if (error == 0) return EXIT_SUCCESS;
    fprintf(stderr, "Cannot listen on 127.0.0.1:%d: %s. Choose a port with --port N.\n",
            options.port, wk_io_error_text(error));
    return EXIT_FAILURE;
}
