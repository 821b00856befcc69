#!/usr/bin/env bash
# The library installs from a clone, and what is installed is fit to use.
# shellcheck source=tests/build/common.bash
source "$(dirname "$0")/common.bash"

enter_clone kit
succeeds ./bootstrap --prefix="$scratch/prefix"
install_and_use gcc clang

cd "$scratch/prefix"
for header in include/wakelings/*.h; do
    for compiler in gcc clang; do
        succeeds "$compiler" -Wall -Wextra -Werror -Iinclude -fsyntax-only -xc - <<<"#include <${header#*/}>"
    done
done

nm --defined-only --extern-only lib/libwakelings.a | awk 'NF == 3 { print $3 }' >"$log"
said '^wk_'
! grep -v '^wk_' "$log" || fail 'an exported symbol does not start with wk_'

succeeds make -C "$scratch/kit" uninstall
[[ -z $(find . -type f) ]] || fail 'make uninstall left files behind'
