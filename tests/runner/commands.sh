#!/bin/sh
# The learner's commands, from a fresh kit to a solved one.
# shellcheck source=tests/runner/support
. "$(dirname "$0")/support"

tab=$(printf '\t')
state_is() {
    learn 0 list --porcelain
    says "01-sums/twice$tab$1$tab$twice${tab}chapters/01-sums/twice.c"
}

echo 'A fresh kit, and wrong calls'
learn 0 && says '0 of 3 solved' && says 'Next:    01-sums/twice'
state_is todo
[ ! -e tiny.a ] || die 'listing a fresh kit built something'
for command in list check hint solution reset run book update grade; do
    learn 0 "$command" --help && says "Usage: ./learn $command"
done
learn 2 chekc && warns 'Did you mean check?'
learn 2 check twcie && warns 'Did you mean 01-sums/twice?'
learn 2 check tw && warns 01-sums/twice && warns 02-more/twist
learn 2 check --quick && warns 'no option --quick'
learn 2 check --schedule && warns 'needs a value'
learn 2 hint twice twist && warns 'too many'
learn 2 grade && warns 'is missing'

echo 'Hints and solutions'
learn 0 hint && says 'A nudge.' && omits 'The idea.'
(cd exercises/01-sums && learn 0 hint TWICE.c && says 'The idea.' && omits 'Nearly')
learn 0 hint twice && says 'Nearly the code.' && says './learn solution'
learn 0 solution twic && same "$top/out" chapters/01-sums/twice.c

echo 'A failure, and its replay'
learn 1 check && says 'Not written yet'
answer 'return n;' >$twice
learn 1 check && says 'x 01-sums/twice: 1 of 2 tests pass' && says 'Read:    book/01-sums.md#twice'
schedule=$(sed -n 's/^Replay:.*--schedule //p' "$top/out")
learn 1 check twice --schedule "$schedule" && says 'should be 6'
learn 2 check twice --schedule nonsense
state_is failing
answer 'return n == 0 ? 1 : 6;' >$twice
learn 1 check twice --schedule "$schedule" && says 'should be 0'

echo 'Warnings, CRLF and a byte-order mark fail nothing'
{ printf '\357\273\277' && answer 'int spare; return n == 50 ? 101 : n + n;' | sed 's/$/\r/'; } >$twice
learn 0 check twice && says 'all 2 tests pass' && says "twice.c:4: unused variable 'spare'"
cp $twice "$top/solved"
sed 's/$/ \r/' $square >"$top/spaced" && cp "$top/spaced" $square
learn 0 list --porcelain && says "01-sums/square${tab}todo"

echo 'A verdict is remembered until something that it depends on changes'
mv out away && state_is solved && mv away out
cp tests/01-sums/twice.c "$top/suite"
echo '#include "../inner.c"' >tests/01-sums/twice.c && cp "$top/suite" tests/inner.c
state_is solved
sed 's/, 6,/, 7,/' "$top/suite" >tests/inner.c && state_is failing
sed 's/^TEST/LAB_TEST/' "$top/suite" >tests/inner.c
learn 77 dev check twice --build threads && says 'needs the lab'
cp "$top/suite" tests/01-sums/twice.c

echo "So is a verdict that depends on the learner's own headers, however they are reached"
mkdir mine && echo '#include "../mine/factor.h"' >exercises/outer.h
echo '#define FACTOR 2' >mine/factor.h
{ printf '#define OUTER "exercises/outer.h"\n#include OUTER\n' && answer 'return FACTOR * n;'; } >$twice
sed 's|^[a-z]*.cflags =|& -I.|' learn.conf >conf && mv conf learn.conf
state_is solved
echo '#define FACTOR 3' >mine/factor.h && state_is failing
echo '#define FACTOR 2' >mine/factor.h && state_is solved
mv mine/factor.h mine/gone && state_is failing
mv mine/gone mine/factor.h && state_is solved
rm exercises/outer.h && cp "$top/solved" $twice

echo 'An example runs on what is solved, and on the references for the rest'
learn 0 run show -- 'two words'
[ "$(cat "$top/out")" = '101 2500 two words' ] || die "stdout is not the example's alone"
warns 'Your code: 01-sums/twice' && warns 'until you solve them: 01-sums/square'
learn 5 run chapters/01-sums/examples/show.c -- --help b
learn 0 run show --trace && says '101 2500 alone'

echo 'A lab-only example runs on the lab, traced or not'
mkdir chapters/02-more/examples
cat >chapters/02-more/examples/counts.c <<'END'
#include <lab/lab.h>
#include <stdio.h>
#include <wakelings/memory.h>
int main(void) {
    const long before = lab_allocations();
    wk_free(wk_alloc(1));
    printf("allocations: %ld\n", lab_allocations() - before);
}
END
echo 'example counts lab-only' >>chapters/course.list
learn 0 run counts && says 'allocations: 1'
learn 0 run counts --trace && says 'allocations: 1'

echo 'Each reset keeps a backup of its own, and prints the command that restores it'
learn 0 reset twice && state_is todo
learn 0 reset twice
restore=$(grep '^ *cp ' "$top/out")
answer 'return 1;' >$twice && learn 0 reset twice
sh -c "$restore" && same $twice "$top/solved"
grep -q 'return 1;' .learn/backups/01-sums/twice.2.c || die 'the second backup is missing'

echo 'Private work stays private'
has_mode $twice 644 && has_mode .learn/backups/01-sums/twice.1.c 600
cp $twist "$top/skeleton" && echo '// mine' >>$twist && chmod 400 $twist
learn 0 reset twist && has_mode $twist 600 && same $twist "$top/skeleton"

echo 'The reference never stands in for what is not there'
: >$twice && learn 1 check twice && says 'is empty'
echo '// soon' >$twice && learn 1 check twice && says 'must define `tiny_twice' && omits static
printf '\377\376i\0n\0t\0' >$twice && learn 1 check twice && says 'UTF-16'
rm $twice && learn 1 check twice && says 'is missing' && state_is failing
learn 0 reset twice && state_is todo
mv $twice "$top/skeleton" && mkdir $twice
learn 2 reset twice && warns 'not a plain file'
rmdir $twice && mv "$top/skeleton" $twice

echo 'Nothing is overwritten without a backup'
mv $twice "$top/skeleton" && ln -s "$top/unplugged/twice.c" $twice
learn 2 reset twice && warns 'link to a file that is missing'
learn 2 dev skeletons
[ -L $twice ] || die 'the link was replaced'
mkdir "$top/unplugged" && cp "$top/solved" "$top/unplugged/twice.c"
learn 2 dev skeletons exercises && warns 'stays as it is' && same $twice "$top/solved"
learn 0 dev skeletons && same "$top/unplugged/twice.c" "$top/skeleton"
same .learn/backups/01-sums/twice.3.c "$top/solved"
rm $twice && mv "$top/skeleton" $twice
learn 0 dev skeletons "$top/fresh" && learn 0 dev skeletons "$top/fresh"
same "$top/fresh/01-sums/twice.c" $twice

echo 'Settings for Check and the sanitizers change no verdict'
answer 'int *p = malloc(sizeof *p); *p = n; free(p); volatile int old = *p; return n + 1;' >$twice
learn 1 check twice && cp "$top/out" "$top/plain"
(export CK_LOG_FILE_NAME=/absent/log ASAN_OPTIONS=poison_heap=0 && learn 1 check twice)
same "$top/out" "$top/plain"

echo 'Two runners at once, after a clean'
rm -rf .learn/cache tiny.a
cp chapters/01-sums/*.c exercises/01-sums && cp chapters/02-more/twist.c $twist
"$LEARN" check twice >"$top/other" 2>&1 &
learn 0 && says '3 of 3 solved'
wait $! || die "the other runner said: $(cat "$top/other")"
learn 0 check
[ -z "$(ls .learn/cache/scratch)" ] || die 'scratch folders were left'
[ "$(find exercises -type f | wc -l)" -eq 3 ] || die 'something was left in exercises/'

echo 'A kit that may not be written to'
mkdir -m 777 "$top/temporary" && export TMPDIR="$top/temporary"
rm -r .learn/hints && cp $twice "$top/solved"
tidy() { chmod -R u+w "$top"; }
chmod -R a+rX "$top" && chmod -R a-w "$kit"
if [ "$(id -u)" = 0 ]; then # Permissions do not hold root back.
    printf '#!/bin/sh\nexec setpriv --reuid 65534 --regid 65534 --clear-groups "%s" "$@"\n' \
        "$LEARN" >"$top/learn"
    chmod a+rx "$top/learn" && LEARN=$top/learn
    # shellcheck disable=SC2016 # for the inner shell
    setpriv --reuid 65534 --regid 65534 --clear-groups sh -c 'test -r "$0"' "$real_build/learn.conf" ||
        { echo 'No other user can read this build.' && exit; }
fi
learn 0 hint twice && says 'A nudge.' && omits 'The idea.'
learn 0 hint twice && says 'The idea.'
learn 0 list && says '3 of 3 solved'
learn 0 check twice && learn 0 solution twice
learn 0 run show && says '100 2500 alone'
learn 2 reset twice && warns 'Work in a copy' && same $twice "$top/solved"
