#!/usr/bin/env bash
# Setting the kit up ends, and ends well, on a machine in trouble; and configure tells the truth.
# shellcheck source=tests/kit/common.bash
source "$(dirname "$0")/common.bash"

starts() {
    succeeds timeout 300 ./learn list --porcelain
    said '^01-poll/ready	todo'
}

enter_clone "Bob's kit"
fails ./learn list
said 'Rename or move'

# A clone from the future is refused, with a cure that works. Plain make must end too.
enter_clone kit
find . -name .git -prune -o -type f -exec touch -d '+1 hour' {} +
fails timeout 300 ./learn list
said 'dated in the future'
fails timeout 300 make out/learn
said 'dated in the future'
find . -exec touch -c {} +
succeeds make clean

# A set-up is killed while it holds the lock, and one of its objects is half written.
set -m
./learn list >/dev/null 2>&1 &
set +m
until [[ -s src/learn/base/tool-file.o ]] || ! kill -0 $!; do sleep 0.01; done
kill -s KILL -- -$! || true
wait $! || true
rm -f out/learn
truncate -s 100 src/learn/base/tool-file.o
touch src/learn/base/.deps/tool-file.Tpo
starts

# The archiver is killed while it writes.
# shellcheck disable=SC2016 # for the script
printf '#!/bin/sh\necho half >"$2"\nkill -s KILL $$\n' >"$scratch/ar"
# shellcheck disable=SC2016 # for make
fails make out/lab/libpart1.a 'AR=$(atomically) sh '"$scratch/ar"
[[ ! -e out/lab/libpart1.a ]] || fail 'half an archive is left'

# Part I is checked without the rest of the kit, until an answer calls for it.
./learn list --porcelain >"$scratch/list"
while read -r _ _ exercise reference; do cp "$reference" "$exercise"; done < <(grep '^0[1-5]-' "$scratch/list")
succeeds ./learn list --porcelain
said_times "$(grep -c '^0[1-5]-' "$scratch/list")" '	solved	'
[[ ! -e out/lab/libkit.a && ! -e out/race/libkit.a ]] || fail 'Part I waited for the whole kit'
printf '#include <wakelings/executor.h>\nvoid spare(WkFuture *future) { wk_run(future); }\n' >>exercises/01-poll/ready.c
succeeds ./learn check 01-poll/ready
git checkout --quiet exercises

# It is killed earlier, while these are being written.
rm out/learn
: >Makefile.in
: >Makefile
starts

# The kit moves to a folder with an awkward name, and its build changes there.
mv "$PWD" "$scratch/wakelings (1)"
cd "$scratch/wakelings (1)"
for file in Makefile.am configure.ac src/learn/base/local.mk; do
    echo '# changed' >>$file
    starts
    said_times 0 'Setting Wakelings up'
done

# A Makefile that cannot remake itself, as an older kit's may not, is made afresh.
sed -i 's/^AUTOMAKE = .*/AUTOMAKE = false/' Makefile
touch Makefile.am
starts

# A program with a sanitizer is loaded at a fixed address.
succeeds grep -E '^lab\.libs.* -no-pie' learn.conf

# The warnings and sanitizers that a learner has exported for other work reach no verdict.
succeeds ./configure CFLAGS='-g -std=c11 -Wall -Werror -pedantic-errors -fsanitize=thread -DMINE' \
    CPPFLAGS=-Werror LDFLAGS='-fsanitize=thread -flto'
succeeds make learn.conf
succeeds grep -q '^race\.cflags.* -DMINE' learn.conf
fails grep -E '^(lab|threads)\..*(c11|Werror|pedantic|=thread|lto)' learn.conf

# configure_with CASES: with a compiler that runs these cases of the shell on its arguments first.
mkdir "$scratch/bin"
configure_with() {
    # shellcheck disable=SC2016 # for the script
    printf '#!/bin/sh\ncase " $* " in %s esac\nexec gcc "$@"\n' "$1" >"$scratch/bin/gcc-here"
    chmod +x "$scratch/bin/gcc-here"
    succeeds timeout 300 ./configure CC="$scratch/bin/gcc-here"
}

configure_with '*-lcheck*) exit 1 ;;'
said 'Check +no'
said 'cure: a Check built for'
fails make check
said 'The tests need Check'

echo 'int pause(void); __attribute__((constructor)) static void hang(void) { pause(); }' >"$scratch/hang.c"
configure_with "*-fsanitize=address*) exec gcc '$scratch/hang.c' \"\$@\" ;;"
said 'ASan and UBSan +no'
said 'cure: it links, and does not start'
said 'TSan +yes'

# Fedora: dnf, and a gcc whose sanitizers are packages of their own.
mkdir "$scratch/fedora"
ln -s /usr/bin/* "$scratch/fedora"
mv "$scratch/fedora/apt-get" "$scratch/fedora/dnf"
PATH=$scratch/fedora configure_with '*" -c "*) ;; *-fsanitize=*) exit 1 ;;'
said 'cure: .*dnf install -y libasan libubsan'
said 'Data races +yes'
