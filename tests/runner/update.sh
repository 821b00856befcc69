#!/bin/sh
# An update refreshes the kit and never touches started work.
# shellcheck source=tests/runner/support
. "$(dirname "$0")/support"

needs git
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
commit() { git add -A && git -c user.name=test -c user.email=test@localhost commit -qm "$1"; }
enter() { cd "$top/$1" && WAKELINGS_BUILD=$PWD; }

learn 2 update && warns 'not a git clone'
printf '.learn/\n' >.gitignore && echo old >notes && echo old >retired
git init -q . && commit 'First kit'
for clone in plain committed offline edited clashing stopped; do git clone -q . "$top/$clone"; done

for task in chapters/*/*.md; do
    sed 's/a moment/no time/' "$task" >"$top/task" && cp "$top/task" "$task"
done
add_exercise 02-more cube 'n * n * n' 27
echo 'write cube chapters/02-more/cube.c - tiny_cube' >>chapters/course.list
echo new >notes && rm retired
learn 0 dev skeletons && commit 'Second kit'
answer 'return n + n; // mine' | sed 's/$/\r/' >"$top/mine"

is_updated() {
    same $twice "$top/mine"
    for file in $twist exercises/02-more/cube.c notes; do same "$file" "$kit/$file"; done
    [ ! -e retired ] || die 'a deleted file is still there'
    says $twice && omits $twist
    learn 0 update && says 'up to date'
}

echo 'Uncommitted work'
enter plain && cp "$top/mine" $twice && echo >>$twist
learn 0 update && is_updated
[ "$(git status --porcelain)" = " M $twice" ] || die "git sees: $(git status --porcelain)"

echo 'Committed work, with more on top, on a branch of its own'
enter committed && git checkout -qb work
answer 'return 0;' >$twice && echo '// begun' >>$square && echo mine >diary && commit Mine
cp "$top/mine" $twice && cp $square "$top/square"
learn 0 update && says $square && is_updated && same $square "$top/square"
[ "$(git status --porcelain)" = " M $twice" ] || die "git sees: $(git status --porcelain)"

changes_nothing() {
    cp "$top/mine" $twice && cp -R . "$top/before"
    learn 2 update && warns "$1" && warns 'Nothing was changed'
    diff -r -x .git -x .learn -x out . "$top/before" || die 'files were changed'
    rm -rf "$top/before"
}

echo 'Refusals'
enter offline && git remote set-url origin "$top/nowhere" && changes_nothing offline
enter edited && echo mine >notes && changes_nothing notes
enter clashing && echo mine >notes && commit Mine && changes_nothing notes

echo 'Killed at the last step, and run again'
enter stopped && cp "$top/mine" $twice
mkdir "$top/bin"
cat >"$top/bin/git" <<END
#!/bin/sh
case "\$*" in *update-ref*) kill -KILL \$PPID && exit ;; esac
exec "$(command -v git)" "\$@"
END
chmod +x "$top/bin/git"
(PATH="$top/bin:$PATH" && learn 137 update)
same $twice "$top/mine"
learn 0 update && is_updated
