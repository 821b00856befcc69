// Confinement for where namespaces are forbidden: Linux's Landlock for files, and libseccomp for
// the system calls that Landlock does not cover.
#include <config.h>

#include "confine.h"

#include "learn/base/fail.h"
#include "learn/base/file.h"

#if defined HAVE_LINUX_LANDLOCK_H && defined HAVE_LIBSECCOMP

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

// The kernel may be newer than its headers, so what later versions added is spelt out here.
typedef struct {
    uint64_t files;
    uint64_t network;
    uint64_t scopes;
} Ruleset;

enum {
    RIGHTS_OF_VERSION_1 = (1 << 13) - 1,
    RIGHT_TO_REFER = 1 << 13,    // version 2
    RIGHT_TO_TRUNCATE = 1 << 14, // version 3
    SOCKETS_AND_SIGNALS = 3,     // the scopes of version 6
    FIRST_UNKNOWN_CALL = 452,    // fchmodat2; later ones change files too
};

// Takes a result that is negative on failure.
static int must(long result) {
    if (result < 0) fail("the system refuses: %s", strerror(errno));
    return (int)result;
}

static void allow(int ruleset, const char *path, uint64_t rights) {
    const struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0) return;
    must(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0));
    close(rule.parent_fd);
}

static void restrict_files(Strings readable, const char *writable) {
    const int version =
        must(syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION));
    const Ruleset handled = {
        .files = RIGHTS_OF_VERSION_1 | (version >= 2 ? RIGHT_TO_REFER : 0) |
                 (version >= 3 ? RIGHT_TO_TRUNCATE : 0),
        .scopes = version >= 6 ? SOCKETS_AND_SIGNALS : 0,
    };
    const int ruleset = must(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
    const uint64_t read = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
    // Landlock itself hides what matters of the other processes in /proc.
    push_all(&readable, STRINGS("/proc", "/dev/urandom"));
    EACH(path, readable) {
        allow(ruleset, *path, read | (is_folder(*path) ? LANDLOCK_ACCESS_FS_READ_DIR : 0));
    }
    allow(ruleset, "/dev/null", read | LANDLOCK_ACCESS_FS_WRITE_FILE);
    allow(ruleset, writable, handled.files);
    must(syscall(SYS_landlock_restrict_self, ruleset, 0));
}

// These calls are allowed only if an argument, under the mask, has one of the values.
static const struct {
    const char *call;
    unsigned argument;
    uint32_t mask, value;
} LIMITED_CALLS[] = {
    // Landlock asks no right of a file that is opened neither to read nor to write. Before version
    // 3, it also lets one that is opened to read be emptied.
    {"open", 1, O_ACCMODE | O_TRUNC, O_RDONLY},
    {"open", 1, O_ACCMODE, O_WRONLY},
    {"open", 1, O_ACCMODE, O_RDWR},
    {"openat", 2, O_ACCMODE | O_TRUNC, O_RDONLY},
    {"openat", 2, O_ACCMODE, O_WRONLY},
    {"openat", 2, O_ACCMODE, O_RDWR},
    {"socketpair", 1, SOCK_DGRAM, 0},  // a datagram socket could send to any other by its name
    {"kill", 0, UINT32_C(1) << 31, 0}, // a negative id means a group, or every process
    {"prlimit64", 0, UINT32_MAX, 0},   // any other id means another process
};

static void allow_call(scmp_filter_ctx filter, int call, const char *name) {
    bool is_limited = false;
    for (size_t i = 0; i < COUNT_OF(LIMITED_CALLS); i++) {
        if (!equal(LIMITED_CALLS[i].call, name)) continue;
        is_limited = true;
        must(seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 1,
                              SCMP_CMP(LIMITED_CALLS[i].argument, SCMP_CMP_MASKED_EQ,
                                       LIMITED_CALLS[i].mask, LIMITED_CALLS[i].value)));
    }
    if (!is_limited) must(seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 0));
}

// Landlock guards neither a file's mode and times, nor UDP, nor local services' sockets, queues and
// keys. A filter cannot read the flags of openat2.
static void restrict_calls(bool is_answer) {
    Strings denied = STRINGS("socket", "socketcall", "io_uring*", "ipc", "shm*", "sem*", "msg*",
                             "mq_*", "keyctl", "*_key", "openat2");
    if (is_answer) {
        push_all(&denied, STRINGS("*chmod*", "*chown*", "*utime*", "truncate*", "*setxattr",
                                  "*removexattr"));
    }
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    for (int call = 0; call < FIRST_UNKNOWN_CALL; call++) {
        char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call);
        bool is_allowed = name != NULL;
        EACH(pattern, denied) is_allowed = is_allowed && fnmatch(*pattern, name, 0) != 0;
        if (is_allowed) allow_call(filter, call, name);
        free(name);
    }
    must(seccomp_load(filter)); // It also sets no_new_privs, which Landlock requires.
}

void landlock_restrict(Strings readable, const char *writable, bool is_answer) {
    restrict_calls(is_answer);
    restrict_files(readable, writable);
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    must(syscall(SYS_capset, &header, (struct __user_cap_data_struct[2]){0}));
}

#else

void landlock_restrict(Strings readable, const char *writable, bool is_answer) {
    (void)readable, (void)writable, (void)is_answer;
    fail("this kit was built without libseccomp, or not for Linux");
}

#endif
