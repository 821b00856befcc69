#!/bin/sh
# A started file is merged with its new skeleton, unless it is solved as it stands.
# shellcheck source=tests/runner/update-support
. "$(dirname "$0")/update-support"

# publish HEADER NAME: twice.c takes its factor from that header, under that name.
publish() {
    rm -f chapters/01-sums/*.h && echo "enum { $2 = 2 };" >"chapters/01-sums/$1.h"
    printf '#include "01-sums/%s.h"\n#include <wakelings/fault.h>\n\n' "$1" >chapters/01-sums/twice.c
    echo "static const char EDITION[] = \"$1\";" >>chapters/01-sums/twice.c
    printf 'int tiny_twice(int n) {\n    return %s * n;\n}\n' "$2" >>chapters/01-sums/twice.c
    learn 0 dev skeletons && commit "Use $1.h"
}
edit() { sed "$1" "$2" >"$top/edited" && cp "$top/edited" "$2"; }

publish factor FACTOR
for clone in solved meddled unfinished unbalanced worse restored; do git clone -q . "$top/$clone"; done
cp $twice "$top/old skeleton"
echo 'FACTOR MULTIPLE' >chapters/01-sums/twice.renames
edit 's/^int tiny_twist/static inline void tiny_spare(void) {}\n\n&/' chapters/02-more/twist.c
publish multiple MULTIPLE

echo 'An answer is carried over, with its comment, after a backup'
enter solved && edit 's/wk_todo();/return n * FACTOR;/; s|factor.h"|& // my note|' $twice
edit 's/wk_todo();/return -n;/' $twist
cp $twice "$top/twice" && cp $twist "$top/twist"
learn 0 update && says "Carried over $twice (it was saved as .learn/backups/01-sums/twice.1.c)"
same .learn/backups/01-sums/twice.1.c "$top/twice"
grep -q 'my note' $twice || die 'the comment is lost'

echo 'An answer that is still solved is left alone'
omits $twist && same $twist "$top/twist"
learn 0 check twice && learn 0 check twist && learn 1 check square && omits 'update is unfinished'
learn 0 update && omits Carried

echo 'A change to the given code is left out, if only that keeps the answer from being solved'
enter meddled && edit 's/wk_todo();/return n * FACTOR;/; s/= "factor"/= "factor" UNKNOWN/' $twice
learn 0 update && says 'only in that backup' && learn 0 check twice
grep -q UNKNOWN .learn/backups/01-sums/twice.1.c || die 'the change is lost'

echo 'An unfinished one is carried over, once'
enter unfinished && edit 's/wk_todo();/return n +/' $twice
learn 0 update && says "Carried over $twice" && says 'does not compile'
learn 0 update && omits Carried
edit 's/return n +/& n;/' $twice && learn 0 check twice

echo 'One that cannot be split into functions is left until it is mended'
enter unbalanced && edit 's/wk_todo();/{ return n * FACTOR;/' $twice && cp $twice "$top/twice"
learn 1 update && says "Not carried over: $twice" && same $twice "$top/twice"
learn 1 check twice && says 'update is unfinished'
learn 1 check square && omits 'update is unfinished'
edit 's/{ return/return/' $twice && learn 0 update && learn 0 check twice

echo 'One that would do worse is left, and the update says what to do'
enter worse && edit 's/wk_todo();/return tiny_spare;/; s/^int tiny_twist/enum { tiny_spare };\n&/' $twist
cp $twist "$top/twist"
learn 1 update && says './learn reset 02-more/twist' && same $twist "$top/twist"

echo 'An old skeleton that turns up again becomes the new one, with no fetch'
enter restored && learn 0 update && sed 's/$/\r/' "$top/old skeleton" >$twice
learn 0 update --finish && says "Refreshed $twice" && same $twice "$kit/$twice"

echo "A file that has today's task keeps its own names and order, whatever older skeletons had"
edit 's/a moment/a second/' chapters/01-sums/twice.md && learn 0 reset twice
edit 's/wk_todo();/const int FACTOR = 3; return n * FACTOR;/' $twice && cp $twice "$top/twice"
learn 0 update --finish && omits $twice && same $twice "$top/twice"
learn 0 reset twice

echo 'A name that changes in a header alone changes in the answer too'
edit 's/wk_todo();/return n * MULTIPLE;/' $twice && rm -rf .learn/skeletons
echo 'enum { TIMES = 2 };' >chapters/01-sums/multiple.h && edit 's/MULTIPLE/TIMES/' chapters/01-sums/twice.c
echo 'MULTIPLE TIMES' >>chapters/01-sums/twice.renames
learn 0 update --finish && says "Carried over $twice" && learn 0 check twice
