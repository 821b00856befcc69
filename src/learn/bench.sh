#!/bin/bash
# Times the learner's loop. `make bench` runs it, with $WAKELINGS_BUILD and $LEARN set.
#
# A verdict is timed from the file to the printed result, as the best of three, on each exercise's
# reference with a comment added. The watch loop adds up to 20 ms before it notices a save.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$WAKELINGS_BUILD"
root=$(cd "$(sed -n 's/^root = //p' learn.conf)" && pwd)

milliseconds() {
    local TIMEFORMAT=%3R seconds
    seconds=$({ time "$@" >/dev/null 2>&1; } 2>&1) || { echo "failed: $*" >&2 && return 1; }
    echo $((10#${seconds/./}))
}

median() { sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }
repeat() { for _ in $(seq "$1"); do "${@:2}"; done; }

# The comment is new each time, so that no compiler cache can help.
save_and_check() {
    { cat "$root/$2" && echo "// $RANDOM $RANDOM"; } >"$work/answer.c"
    milliseconds "$LEARN" dev check "$1" "$work/answer.c"
}

rust_test() { rustc --test "$work/ten.rs" -o "$work/ten" && "$work/ten"; }
best_of_three() { repeat 3 "$@" | sort -n | sed -n 1p; }

cat >"$work/ten.rs" <<'END'
fn twice(n: i32) -> i32 {
    2 * n
}

#[test]
fn twice_doubles() {
    assert_eq!(twice(0), 0);
    assert_eq!(twice(3), 6);
    assert_eq!(twice(-4), -8);
}
END

# rustc takes turns with the exercises, so that both meet the same load.
turn=0
"$LEARN" list --porcelain >"$work/exercises"
while read -r name _ _ reference; do
    time_taken=$(best_of_three save_and_check "$name" "$reference")
    echo "$time_taken $name" >>"$work/verdicts"
    if ((turn++ % 4 == 0)) && command -v rustc >/dev/null; then
        best_of_three milliseconds rust_test >>"$work/rustc"
    fi
done <"$work/exercises"
read -r slowest slowest_name < <(sort -rn "$work/verdicts")

row() { printf '%-56s %5d ms\n' "$@"; }
row "save to verdict, median of $turn exercises" "$(median <"$work/verdicts")"
row "save to verdict, slowest ($slowest_name)" "$slowest"
row './learn list, nothing changed' "$(repeat 11 milliseconds "$root/learn" list | median)"
if [ -f "$work/rustc" ]; then row 'rustc --test and a run, of ten lines' "$(median <"$work/rustc")"; fi
