#!/bin/sh
# A handout has no answer to a private exercise, works for the student, and is marked on Gradescope.
recipe=$(cd "$(dirname "$0")/../../build-aux/gradescope" && pwd)
# shellcheck source=tests/runner/update-support
. "$(dirname "$0")/update-support"

needs python3
add_exercise 02-more quiz 'n * 1234 / 617' 6 && add_exercise 02-more fix 'n * 4321 / 4321' 3
add_exercise 02-more plan 'n + 1234 * 0' 3
printf -- '-return n * 4321 / 4321;\n+return undeclared;\n' >chapters/02-more/fix.bug
printf '%s\n' 'write quiz chapters/02-more/quiz.c - tiny_quiz' 'repair fix chapters/02-more/fix.c -' \
    'project plan chapters/02-more/plan.c -' >>chapters/course.list
put_copies() { for copy; do mkdir -p "$(dirname "$copy")" && cp chapters/02-more/quiz.c "$copy"; done; }
learn 0 dev skeletons
put_copies tests/wrong/02-more/quiz.edits chapters/02-more/quiz.c~ exercises/02-more/quiz.c class/ada.c \
    tests/slips/answers/02-more.quiz.slip.txt

learn 2 handout "$top/handout" twice && warns 'cannot be withheld'
learn 0 handout "$top/handout" && says 02-more/quiz && says 02-more/fix && omits twice
learn 2 handout "$top/handout" && warns 'not empty'
echo mine >"$top/mine" && mkdir "$top/hidden" && cp "$top/mine" "$top/hidden/.gitignore"
ln -s nowhere "$top/link" && cp "$top/mine" $twice
for path in $twice $twice/ $twice/inner "$top/hidden" "$top/link" ''; do learn 2 handout "$path"; done
same "$top/mine" $twice && same "$top/mine" "$top/hidden/.gitignore"
[ -L "$top/link" ] || die 'a link was replaced'
! grep -rE '1234|4321' "$top/handout" || die 'an answer was handed out'
! grep Hint "$top"/handout/chapters/02-more/quiz.md "$top"/handout/chapters/02-more/fix.md ||
    die 'a hint was handed out'

echo 'The student has the diagnoses, and no answer'
enter handout
learn 0 list --porcelain && omits failing && omits solved
learn 1 check quiz && says 'Not written yet'
learn 1 check fix && says undeclared && cc -c -I"$real_kit/src/include" chapters/02-more/fix.c
learn 1 check plan
echo 'int tiny_plan(int n) { return n; }' >exercises/02-more/plan.c && learn 0 check plan
learn 2 solution quiz && warns withheld
learn 2 hint quiz && warns withheld
learn 77 dev check quiz --reference
learn 0 hint twice && learn 0 solution twice
echo 'int tiny_quiz(int n) { return n; }' >exercises/02-more/quiz.c && learn 1 check quiz
echo 'int tiny_quiz(int n) { return n + n; }' >exercises/02-more/quiz.c && learn 0 check quiz
answer 'return n; // "<b>"' >$twice
learn 2 grade --unconfined . && warns withheld

echo 'Gradescope'
enter 'my kit' && mkdir -p "$top/autograder/source" "$top/autograder/results" && cd "$top/autograder"
ln -s "$kit" source/kit && cp -R "$top/handout" submission
options='"--only", "quiz", "--only", "1"'
"$LEARN" grade --only twice results >/dev/null 2>&1 || options="$options, \"--unconfined\""
sed "s/^OPTIONS = .*/OPTIONS = [$options]/" "$recipe/run_autograder" >run_autograder
python3 run_autograder
python3 - <<'END'
import json
results = json.load(open("results/results.json"))
scores = {test["name"]: (test["score"], test["max_score"]) for test in results["tests"]}
assert scores == {"01-sums/twice": (5, 10), "01-sums/square": (0, 10), "02-more/quiz": (10, 10)}
assert "the result for 3" in results["output"], results
END

echo 'A broken grader gives no result, and not the last one'
echo 'not a suite' >"$kit/tests/01-sums/twice.c"
! python3 run_autograder 2>/dev/null || die 'it went unnoticed'
[ ! -e results/results.json ] || die 'there is a result'
