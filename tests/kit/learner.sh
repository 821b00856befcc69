#!/usr/bin/env bash
# A learner's way through the kit, from ./learn in a fresh clone to make distclean.
# shellcheck source=tests/kit/common.bash
source "$(dirname "$0")/common.bash"

enter_clone 'my async course'

# Two first runs at once take turns at setting the kit up.
./learn >"$scratch/other" 2>&1 &
succeeds ./learn
wait $! || fail "the second ./learn said: $(cat "$scratch/other")"
said 01-poll/

./learn list --porcelain >"$scratch/list"
count=$(wc -l <"$scratch/list")
field() { awk -v row="$1" -v column="$2" 'NR == row { print $column }' "$scratch/list"; }
check_exercises() { make check ONLY=exercise/; }

# The flags do not depend on which target was made first.
cp learn.conf "$scratch"
succeeds make out/lab/libkit.a
succeeds cmp learn.conf "$scratch/learn.conf"

succeeds check_exercises
said_times "$count" '^SKIP: exercise/'

while read -r _ _ exercise reference; do cp "$reference" "$exercise"; done <"$scratch/list"
succeeds check_exercises
said_times "$count" '^PASS: exercise/'

# One wrong file and one that does not compile fail with their reasons, and stop nothing else.
wrong=$(./learn dev edits "$(field 1 1)" | awk '$1 == "wrong" && !seen++ { print $2 }')
./learn dev edits "$(field 1 1)" "$wrong" >"$(field 1 3)"
echo 'int broken = no_such_name;' >>"$(field 2 3)"
fails check_exercises
said "^FAIL: exercise/$(field 1 1)\$"
said "^FAIL: exercise/$(field 2 1)\$"
said 'tests? pass'
said no_such_name
said_times $((count - 2)) '^PASS: exercise/'

succeeds make check CHAPTER=2 ONLY=exercise/
said_times "$(grep -c ^02- "$scratch/list")" '^(PASS|FAIL|SKIP): '
succeeds make prove EXERCISE=01-poll/ready
said_times 1 '^(PASS|FAIL|SKIP): '
fails make prove EXERCISE=no-such
fails make check CHAPTER=99
said 'No check matches'

[[ -z $(git ls-files --others exercises) ]] || fail 'the build wrote under exercises/'

# A handout passes its checks. Its kit is built from nothing, so one chapter stands for all. The
# blank functions in place of its references have unused parameters.
succeeds ./learn handout "$scratch/handout"
(unset WERROR && cd "$scratch/handout" && succeeds ./bootstrap && succeeds make check CHAPTER=2)
said '^SKIP: reference/02-block-on/larger$'
said '^PASS: reference/02-block-on/join$'

# A tarball carries skeletons, whatever is in exercises/.
succeeds make distdir
git archive HEAD exercises | tar -x -C "$scratch"
succeeds diff -r "$scratch/exercises" wakelings-*/exercises
rm -rf wakelings-*/

# Cleaning removes all that was built, and nothing of the learner's.
succeeds ./learn reset "$(field 2 1)"
work() { find exercises .learn/backups -type f -exec cksum {} + | sort; }
before=$(work)
succeeds make clean
succeeds make distclean
[[ $(work) == "$before" ]] || fail "cleaning changed the learner's files or backups"
[[ -z $(git ls-files --deleted) ]] || fail 'cleaning removed a file of the kit'
[[ ! -e out ]] || fail 'make distclean left out/'
succeeds ./learn check "$(field 3 1)"
