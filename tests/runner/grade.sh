#!/bin/sh
# The marks are true, and a submission that misbehaves affects only its own rows.
# shellcheck source=tests/runner/class-support
. "$(dirname "$0")/class-support"

student ada 'return n + n;'
student '=1+1, "Bo"' 'return n;'
student crashes 'abort();'
student floods 'for (;;) puts("more");'
student hangs 'for (;;) {}'
student partial 'return 2 n;'
cp "$kit/chapters/01-sums/square.c" hangs/$square
echo '// A comment is no progress.' >>crashes/$square
echo "#include \"$kit/chapters/02-more/twist.c\"" >floods/$twist
rm partial/$square partial/$twist && mkfifo partial/$twist
put "$top/wrong" ada/tests/01-sums/twice.c

marks 0 ada/ =* crashes floods hangs partial absent
says student,exercise,state,passed,total,mistake,score,note,name,id && warns 'absent: there is no such'
rows_are <<'END'
ada,01-sums/twice,solved,2,2,,1,
"'=1+1, ""Bo""",01-sums/twice,failing,1,2,wrong-answer,0.5,
crashes,01-sums/twice,failing,0,2,crash,0,
crashes,01-sums/square,failing,1,2,wrong-answer,0,
floods,01-sums/twice,failing,0,2,flood,0,
floods,02-more/twist,failing,0,2,does-not-compile,0,
hangs,01-sums/twice,failing,0,2,endless-loop,0,
hangs,01-sums/square,solved,2,2,,1,the same code as the reference
partial,01-sums/twice,failing,0,2,does-not-compile,0,
partial,01-sums/square,missing,0,2,,0,
partial,02-more/twist,failing,0,2,no-file,0,the file is not a plain file
absent,01-sums/twice,missing,0,2,,0,there is no such file or folder
absent,01-sums/square,missing,0,2,,0,there is no such file or folder
absent,02-more/twist,missing,0,2,,0,there is no such file or folder
END
[ "$(wc -l <"$top/out")" -eq 22 ] || die 'there is not one row for each student and exercise'

echo 'A submission that stops itself is not waited for'
mkdir stops && { echo '#include <signal.h>' && answer 'raise(SIGSTOP); return n + n;'; } >stops/twice.c
marks 0 --only twice stops && says stops,01-sums/twice,failing,0,2,unmodelled-call

echo 'To include the reference earns nothing, even unconfined'
learn 0 grade --unconfined --only twist floods && says floods,02-more/twist,failing

echo '--only takes chapters and exercises'
marks 0 --only 2 --only Twice ada && says twice && says twist && omits square
marks 0 --only 01-sums ada && says twice && says square && omits twist
marks 2 --only 9 ada && warns 'no exercise'

echo '--summary and --feedback'
marks 0 --summary --feedback "$top/feedback" ./ada ./=* ./crashes
says student,solved,failing,todo,missing,score,note,name,id
rows_are <<'END'
./ada,1,0,2,0,0.333,
"./=1+1, ""Bo""",0,1,2,0,0.167,
./crashes,0,2,1,0,0,
END
grep -q 'all 2 tests pass' "$top/feedback/ada.txt" || die 'no praise'
grep -q 'the result for 3' "$top"/feedback/=*.txt || die 'no diagnosis'
! grep -q Crash "$top"/feedback/=*.txt || die "another's diagnosis"
grep -qx 'Mark for ada: 0.333 out of 1' "$top/feedback/ada.txt" || die 'no mark'
grep -qx 'Score: 0.5' "$top"/feedback/=*.txt || die 'no score'

echo 'Feedback replaces only feedback that nobody has changed'
chmod 640 "$top/feedback/ada.txt"
marks 0 --only twist --feedback "$top/feedback" ada && has_mode "$top/feedback/ada.txt" 640
grep -qx 'Mark for ada: 0 out of 1' "$top/feedback/ada.txt" || die 'the old mark stayed'
echo 'Well done.' >>"$top/feedback/ada.txt" && cp "$top/feedback/ada.txt" "$top/mine"
marks 2 --feedback "$top/feedback" ada && warns 'ada.txt is in the way'
marks 2 --feedback "$top/feedback/ada.txt" ada && warns 'not a folder'
same "$top/mine" "$top/feedback/ada.txt"
ln -s nowhere "$top/feedback/absent.txt" && marks 2 --feedback "$top/feedback" absent
mkdir -p a/b a_B && marks 0 --only twist --feedback "$top/alike" a/b a_B
[ "$(ls "$top/alike")" = "$(printf 'a_B-2.txt\na_b.txt')" ] || die 'two students share a file'

echo 'Marks that cannot be written are a failure'
! "$LEARN" grade --unconfined absent >/dev/full 2>"$top/err" || die 'a full disk went unnoticed'
warns 'could not be written'

echo 'A broken kit is not held against the class'
echo 'TEST(a_test_that_nobody_passes) { EXPECT_EQ(1, 2, "one"); }' >>"$kit/tests/01-sums/twice.c"
marks 2 ada && warns 'the reference fails' && omits ada
echo 'not a suite' >"$kit/tests/01-sums/twice.c"
marks 2 ada && warns 'tests/01-sums/twice.c does not compile' && omits ada
