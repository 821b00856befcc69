#!/bin/sh
# A submission that misbehaves affects only its own rows.
# shellcheck source=tests/runner/support
. "$(dirname "$0")/support"

student() {
    mkdir -p "$top/class/$1" && cp -R exercises "$top/class/$1"
    answer "$2" >"$top/class/$1/$twice"
}

student ada 'return 2 * n;'
student '=1+1, "Bo"' 'return n;'
student crashes 'abort();'
student floods 'for (;;) puts("more");'
student hangs 'for (;;) {}'
student partial 'return 2 n;'
cp chapters/01-sums/square.c "$top/class/hangs/$square"
mv "$top/class/partial/$square" "$top/class/partial/exercises/01-sums/Square.c"
rm "$top/class/partial/$twist"
mkfifo "$top/class/partial/$twist"
mkdir -p "$top/class/ada/tests/01-sums" && echo 'not a suite' >"$top/class/ada/tests/01-sums/twice.c"

cd "$top/class"
learn 0 grade ada/ =* crashes floods hangs partial absent
warns 'no absent/exercises' && warns 'square.c is missing, but Square.c is there'
cat >"$top/expected" <<'END'
student,exercise,state,passed,total,mistake
ada,01-sums/twice,solved,2,2,
"'=1+1, ""Bo""",01-sums/twice,failing,1,2,wrong-answer
crashes,01-sums/twice,failing,0,2,crash
floods,01-sums/twice,failing,0,2,flood
hangs,01-sums/twice,failing,0,2,endless-loop
hangs,01-sums/square,solved,2,2,
partial,01-sums/twice,failing,0,0,does-not-compile
partial,01-sums/square,missing,0,0,
partial,02-more/twist,failing,0,0,no-file
absent,01-sums/twice,missing,0,0,
absent,01-sums/square,missing,0,0,
absent,02-more/twist,missing,0,0,
END
[ "$(wc -l <"$top/out")" -eq 22 ] || die 'there is not one row for each student and exercise'
grep -v ',todo,0,0,$' "$top/out" | diff "$top/expected" - || die 'the marks differ'

echo 'Marks that cannot be written are a failure'
! "$LEARN" grade absent >/dev/full 2>"$top/err" || die 'a full disk went unnoticed'
warns 'could not be written'

echo 'A private exercise, handed out with a blank reference, is still todo when it comes back'
cp -R "$kit" "$top/class/private" && cd "$top/class/private"
learn 0 dev skeleton twist && sed '1,/^$/d' "$top/out" >chapters/02-more/twist.c
(WAKELINGS_BUILD=$PWD && learn 0 dev skeletons && learn 1 check twist && says 'Not written yet')
learn 0 grade . && says .,02-more/twist,todo
cd "$top/class"

echo 'A broken kit is not held against the class'
echo 'not a suite' >"$kit/tests/01-sums/twice.c"
learn 2 grade ada && warns 'tests/01-sums/twice.c does not compile'
