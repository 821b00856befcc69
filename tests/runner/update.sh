#!/bin/sh
# An update refreshes the kit and loses nothing, whatever the learner has done with git.
# shellcheck source=tests/runner/update-support
. "$(dirname "$0")/update-support"

answer 'return n + n; // mine' | sed 's/$/\r/' >"$top/mine"
git config uploadpack.allowFilter true
echo older >>retired && commit 'Something for a shallow clone to lack'
for clone in plain committed staged linked linked-in-git pushed two-branches no-origin offline edited clashing \
    untracked ignored stopped detached; do
    git clone -q . "$top/$clone"
done
git clone -q --depth 1 "file://$kit" "$top/shallow"
git clone -q --filter=blob:none "file://$kit" "$top/partial"
git clone -q -o school . "$top/renamed"
git clone -q --bare . "$top/own.git" && git clone -q --bare . "$top/fork.git"
git clone -q "$top/fork.git" "$top/fork" && git clone -q "$top/fork.git" "$top/parented"

for task in chapters/*/*.md; do
    sed 's/a moment/no time/' "$task" >"$top/task" && cp "$top/task" "$task"
done
add_exercise 02-more cube 'n * n * n' 27
echo 'write cube chapters/02-more/cube.c - tiny_cube' >>chapters/course.list
echo new >notes && rm retired && mkdir extras && echo new >extras/a.md
echo new >news.log && git add -f news.log
learn 0 dev skeletons && commit 'Second kit'

# updates [OPTION...]: the newer kit arrives, and the answer stays.
updates() {
    learn 0 update "$@" && says 'The kit is updated'
    same $twice "$top/mine"
    for file in $twist exercises/02-more/cube.c notes; do same "$file" "$kit/$file"; done
    [ ! -e retired ] || die 'a deleted file is still there'
    learn 0 update && omits 'The kit is updated'
}
git_sees() { [ "$(git status --porcelain)" = "$1" ] || die "git sees: $(git status --porcelain)"; }
answer_and_commit() { cp "$top/mine" $twice && commit Mine; }

echo 'Uncommitted work, and a file whose spacing alone is new'
enter plain && cp "$top/mine" $twice && echo >>$twist && cp $twist "$top/spaced"
chmod 600 $twist $square
updates && says 'up to date' && git_sees " M $twice"
same .learn/backups/02-more/twist.1.c "$top/spaced"
has_mode $twist 600 && has_mode $square 600 && has_mode .learn/backups/02-more/twist.1.c 600

echo 'Committed work, with more on top, on a branch of its own'
enter committed && git checkout -qb work
answer 'return 0;' >$twice && echo '// begun' >>$square && echo mine >diary && commit Mine
cp "$top/mine" $twice && cp $square "$top/square"
updates && same $square "$top/square" && git_sees " M $twice"

echo 'A staged answer stays staged, even where the file is the skeleton again'
enter staged && cp "$top/mine" $twice && cp $twist "$top/skeleton"
echo '// staged' >$twist && git add -A && cp "$top/skeleton" $twist
updates
[ "$(git show ":$twist")" = '// staged' ] || die 'the index has changed'

echo 'exercises/ is a link, which may be committed'
for clone in linked linked-in-git; do
    enter $clone && cp "$top/mine" $twice
    mv exercises "$top/$clone work" && ln -s "$top/$clone work" exercises
    [ $clone = linked ] || commit Linked
    updates
    [ -L exercises ] || die 'the link is gone'
done
git_sees ''

echo 'A shallow clone, a partial one, and a remote by another name, each with a commit'
for clone in shallow partial renamed; do
    enter $clone && git checkout -qb work && answer_and_commit && updates && git_sees ''
done
enter detached && git checkout -q --detach && answer_and_commit && updates

echo "A push to one's own remote does not change where the kit comes from"
enter pushed && answer_and_commit && git remote add mine "$top/own.git" && git push -qu mine main
updates && says "up to date with $kit"

echo 'A fork says where it looked, and can be told once where to look'
enter parented && git remote add upstream "$kit" && cp "$top/mine" $twice && updates
enter fork && answer_and_commit && git push -q
learn 0 update && says 'up to date with' && says fork.git && says '--from URL'
learn 2 update --from "$kit#absent" && warns "cannot fetch from $kit#absent"
updates --from "../my kit" && says "up to date with $kit"

changes_nothing() {
    cp "$top/mine" $twice && cp -R . "$top/before" && before=$(git status --porcelain)
    learn 2 update "${2---}" ${3+"$3"} && warns "$1" && warns 'Nothing was changed'
    diff -r -x .git -x .learn -x out . "$top/before" || die 'files were changed'
    git_sees "$before" && rm -rf "$top/before"
}

echo 'An unclear source is refused until it is stated'
enter two-branches && git push -qu origin main:work && git branch -qt other origin/main
changes_nothing 'which branch' && updates --from origin#main
enter no-origin && git remote rename origin school && git remote add mine "$top/own.git"
changes_nothing 'which remote' && updates --from school

echo 'Refusals'
enter offline && changes_nothing offline --from "$top/nowhere"
enter edited && echo mine >notes && changes_nothing notes
git add notes && echo old >notes && changes_nothing notes
enter clashing && echo mine >notes && commit Mine && changes_nothing notes
commit More && ! as_author merge -q origin/main >/dev/null
changes_nothing 'in the middle of a merge'
enter untracked && echo mine >extras && changes_nothing extras
enter ignored && echo mine >news.log && changes_nothing news.log

echo 'Killed at each step that writes, and run again'
enter stopped && cp "$top/mine" $twice
mkdir "$top/bin"
cat >"$top/bin/git" <<END
#!/bin/sh
case "\$*" in *"\$STEP"*) kill -KILL \$PPID && exit ;; esac
exec "$(command -v git)" "\$@"
END
chmod +x "$top/bin/git"
for step in 'write-tree' '--ff-only' '-C . reset' 'update-ref -m'; do
    (export STEP="$step" PATH="$top/bin:$PATH" && learn 137 update)
    same $twice "$top/mine"
done
updates && git_sees " M $twice"

echo 'An answer that was pushed to the tracked branch outlives new skeletons there'
git clone -q --bare "$kit" "$top/shared.git" && git clone -q "$top/shared.git" "$top/sharing"
enter sharing && answer 'return 7; // half done' >$twice && cp $twice "$top/half"
commit Mine && git push -q
enter 'my kit' && git pull -q "$top/shared.git" main
echo 'One more line.' >"$top/line" && sed "3r $top/line" chapters/01-sums/twice.md >"$top/task"
cp "$top/task" chapters/01-sums/twice.md
learn 0 dev skeletons && commit 'Third kit' && git push -q "$top/shared.git" main
enter sharing && learn 0 update && says 'The kit is updated' && same $twice "$top/half"
