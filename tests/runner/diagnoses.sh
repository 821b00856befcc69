#!/bin/sh
# What the compiler and the linker say becomes a diagnosis, and the proofs can fail.
# shellcheck source=tests/runner/support
. "$(dirname "$0")/support"

# gives MISTAKE: checks the code on stdin.
gives() {
    cat >"$top/code.c"
    learn 1 dev check twice "$top/code.c" --porcelain
    [ "$(head -n 1 "$top/out" | cut -f 2,5 | tr '\t' ' ')" = "broken $1" ] || die "expected $1"
}

answer 'return n +;' | gives does-not-compile
says twice.c:4 && says '              ^' && says --full && omits error:
learn 1 dev check twice "$top/code.c" --full && says "$twice:4:15: error:"
answer 'int tiny_thrice(int); return tiny_thrice(n);' | gives does-not-compile
says '`tiny_thrice' && says 'nothing defines it' && says twice.c:4
{ answer 'return 2 * n;' && echo 'int main(void) { return 0; }'; } | gives does-not-compile
says 'their own `main'

echo 'Solved means that it compiles anywhere, and is the work of this file'
answer 'bool is_zero = n == 0; return is_zero ? 0 : 2 * n;' | gives does-not-compile
says 'needs #include <stdbool.h>'
answer 'long *wide = &n; return wide ? 2 * n : 0;' | gives wrong-type
echo "#include \"$kit/chapters/01-sums/twice.c\"" | gives does-not-compile
says 'may include only headers'
echo 'enum { TWO = 2 };' >exercises/01-sums/mine.h
{ echo '#include "mine.h"' && answer 'return TWO * n;'; } >$twice
learn 1 check twice && says 'an exercise is one file'

echo 'Leaving before the tests have begun is no pass'
{ answer 'return 2 * n;' && echo '__attribute__((constructor)) static void f(void) { exit(0); }'; } >$twice
learn 1 check twice && says 'The program ended itself'
{ answer 'return 2 * n;' && echo '__attribute__((constructor)) static void f(void) { for (;;) {} }'; } >$twice
learn 1 check twice && says 'a constructor never returned' && says 'the loop is in f, twice.c:'

echo 'Proofs'
cat >tests/wrong/01-sums/twice.edits <<END
== wrong constant wrong-answer: it fits the first test
-return 2 * n;
+return 0;
== wrong typo does-not-compile: a slip
-return 2 * n;
+return 2 n;
== wrong sneaky wrong-answer: this one is right
-return 2 * n;
+return n + n;
== right careless: and this one is wrong
-return 2 * n;
+return n;
END
learn 1 dev prove twice
says 'sneaky passes' && says 'careless must pass' && omits constant && omits typo && omits skeleton
learn 0 dev mutants square && says 'square: 1 of 1 caught'
learn 1 dev skeletons --check && says $twice && omits $square

if command -v gdb >/dev/null && gdb -q -batch -ex run true 2>&1 | grep -q 'exited normally' &&
    gdb -q -batch -ex 'python pass' 2>/dev/null; then
    echo 'gdb stops where the test fails'
    answer 'int *nowhere = NULL; return n == 0 ? 0 : *nowhere;' >$twice
    learn 1 check twice --debug && says 'tiny_twice (n=' && says 'exercises/01-sums/twice.c:4'
    answer 'return n;' >$twice
    learn 1 check twice --debug && says 'in test_three_gives_more ()' && omits lab_fail_at
fi
