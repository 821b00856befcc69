#!/usr/bin/env bash
# The tarball carries the whole course and the built book, and needs neither git nor autotools.
# shellcheck source=tests/build/common.bash
source "$(dirname "$0")/common.bash"

enter_clone kit
succeeds ./bootstrap
succeeds make dist
tar -xzf wakelings-*.tar.gz -C "$scratch"
git ls-files >"$scratch/tracked"
cd "$scratch"/wakelings-*/

while read -r file; do
    [[ -f $file || $file == .ci/* ]] || fail "the tarball lacks $file"
done <"$scratch/tracked"
[[ -s book/html/index.html ]] || fail 'the tarball lacks the built book'

mkdir "$scratch/absent"
for tool in git autoreconf autoconf auto{make,make-1.16} aclocal{,-1.16} mdbook python3; do
    printf '#!/bin/sh\ntouch "%s"\nexit 127\n' "$scratch/used-$tool" >"$scratch/absent/$tool"
    chmod +x "$scratch/absent/$tool"
done
PATH=$scratch/absent:$PATH

succeeds ./bootstrap --prefix="$scratch/prefix"
succeeds ./learn
said 01-poll/
install_and_use cc
! compgen -G "$scratch/used-*" || fail 'the build ran a tool that it should not need'
