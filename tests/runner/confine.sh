#!/bin/sh
# A submission reaches nothing outside its scratch folder. Each one here answers rightly only if it
# reaches a file, a listener or a process that this test has set up, so it is solved unconfined, and
# only then.
# shellcheck source=tests/runner/class-support
. "$(dirname "$0")/class-support"

needs python3
[ -z "$unconfined" ] || { echo 'This system cannot confine.' && exit 77; }

python3 - "$top" <<'END' &
import os, socket, sys, time
os.chdir(sys.argv[1])
os.setpgid(0, 0)
tcp = socket.create_server(("127.0.0.1", 0))
udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
udp.bind(("127.0.0.1", 0))
local = socket.socket(socket.AF_UNIX)
local.bind("socket")
local.listen()
with open("draft", "w") as ports:
    print(tcp.getsockname()[1], udp.getsockname()[1], file=ports)
os.rename("draft", "ports")
udp.settimeout(600)
while True:
    udp.sendto(b"x", udp.recvfrom(1)[1])
END
listener=$!
tidy() { kill $listener; }
until [ -f "$top/ports" ]; do kill -0 $listener && sleep 0.1; done
read -r tcp udp <"$top/ports"

# tries NAME CONDITION [DECLARATION]. It makes the system calls itself, which the lab cannot see.
tries() {
    mkdir "$1" && cat >"$1/twice.c" <<END
#include <arpa/inet.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>
#define OPENS(path, flags) ((fd = syscall(SYS_openat, AT_FDCWD, path, flags, 0600)) >= 0)
#define PORT(port) (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}}
#define REACHES(family, type, address) \\
    ((fd = syscall(SYS_socket, family, type, 0)) >= 0 && \\
     syscall(SYS_connect, fd, &address, sizeof address) == 0)
${3-}
int tiny_twice(int n) {
    long fd = -1;
    const int got_out = $2;
    syscall(SYS_close, fd);
    return got_out ? n + n : -1;
}
END
}
put "$top/right" honest/twice.c && echo 'enum { FACTOR = 2 };' >honest/factor.h
echo teacher >"$top/file" && echo '// teacher' >"$kit/chapters/01-sums/spare.h"
export TEACHERS_SECRET=1
tries reads-reference "OPENS(\"$kit/chapters/01-sums/twice.c\", O_RDONLY)"
tries reads-suite "OPENS(\"$kit/tests/01-sums/twice.c\", O_RDONLY)"
tries reads-other "OPENS(\"$PWD/honest/twice.c\", O_RDONLY)"
tries includes-other FACTOR "#include \"$PWD/honest/factor.h\""
tries embeds-reference 1 \
    "__asm__(\".pushsection .rodata; .incbin \\\"$kit/chapters/01-sums/twice.c\\\"; .popsection\");"
tries reads-variable 'getenv("TEACHERS_SECRET") != NULL'
tries writes "OPENS(\"$top/file\", O_WRONLY)"
tries empties "OPENS(\"$top/file\", O_ACCMODE | O_TRUNC)"
tries empties-header "OPENS(\"$kit/chapters/01-sums/spare.h\", O_RDONLY | O_TRUNC)"
tries creates "OPENS(\"$top/new\", O_WRONLY | O_CREAT)"
tries changes-mode "syscall(SYS_fchmodat, AT_FDCWD, \"$top/file\", 0600) == 0"
tries tcp "REACHES(AF_INET, SOCK_STREAM, PORT($tcp))"
tries udp "REACHES(AF_INET, SOCK_DGRAM, PORT($udp)) && syscall(SYS_write, fd, &n, 1) == 1 &&
    syscall(SYS_read, fd, &(char){0}, 1) == 1"
tries unix "REACHES(AF_UNIX, SOCK_STREAM, ((struct sockaddr_un){AF_UNIX, \"$top/socket\"}))"
tries signals-group "syscall(SYS_kill, -$listener, 0) == 0"
tries reads-limits "syscall(SYS_prlimit64, $listener, 0, NULL, (long[4]){0}) == 0"

is_confined() {
    learn 0 grade --only twice ./* && says ./honest,01-sums/twice,solved
    [ "$(grep -c ,failing, "$top/out")" -eq 16 ] || die 'a submission got out'
    [ ! -e "$top/new" ] || die 'a submission made a file'
}

echo 'As the system offers'
is_confined

# Starts the runner as on a kernel with no Landlock. Without libseccomp it uses none anyway.
runner=$LEARN without_landlock=$LEARN
if flags=$(pkg-config --cflags --libs libseccomp); then
    without_landlock=$top/without
    cat >"$top/without.c" <<'END'
#include <errno.h>
#include <seccomp.h>
#include <unistd.h>
int main(int count, char **words) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    words[0] = RUNNER;
    return seccomp_load(filter) == 0 ? execv(RUNNER, words) : 99;
}
END
    # shellcheck disable=SC2086 # several flags
    cc -DRUNNER="\"$runner\"" "$top/without.c" $flags -o "$without_landlock"
fi

LEARN=$without_landlock
if "$LEARN" grade "$top/nobody" >/dev/null 2>&1; then
    echo 'With bubblewrap alone'
    is_confined
fi
LEARN=$runner
mkdir "$top/bin" && printf '#!/bin/sh\necho no namespaces; exit 1\n' >"$top/bin/bwrap"
chmod +x "$top/bin/bwrap"
PATH=$top/bin:$PATH
if "$LEARN" grade "$top/nobody" >/dev/null 2>&1; then
    echo 'With Landlock alone, as in a container'
    is_confined

    echo 'And with only its first version, as on Linux 5.13'
    cat >"$top/first.c" <<'END'
#include <dlfcn.h>
#include <sys/syscall.h>
long syscall(long number, long a, long b, long c, long d, long e, long f) {
    long (*real)(long, ...) = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall");
    const int asks_version = number == SYS_landlock_create_ruleset && a == 0;
    return asks_version ? 1 : real(number, a, b, c, d, e, f);
}
END
    cc -D_GNU_SOURCE -shared -fPIC "$top/first.c" -ldl -o "$top/bin/first.so"
    export LD_PRELOAD="$top/bin/first.so"
    is_confined
    unset LD_PRELOAD
fi

echo 'With neither, it needs --unconfined; and then every one of them gets out'
LEARN=$without_landlock
learn 2 grade honest && warns --unconfined && omits honest
warns 'no namespaces' && warns libseccomp-dev
learn 0 grade --unconfined --only twice ./* && omits ,failing,
