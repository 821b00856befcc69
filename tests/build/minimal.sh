#!/usr/bin/env bash
# Without sanitizers or epoll, and outside the source tree, configure says what is lost and the
# rest still passes.
# shellcheck source=tests/build/common.bash
source "$(dirname "$0")/common.bash"

enter_clone 'the kit'
succeeds autoreconf --install
mkdir build
cd build
succeeds ../configure --disable-sanitizers --disable-epoll CC=cc
said 'ASan and UBSan +no'
said 'epoll +no'
said 'cure: '

succeeds make check
said '^PASS: reference/09-'
said_times 0 '^(PASS|SKIP): .*/1[0-3]-'
succeeds nm out/release/libwakelings.a
said_times 0 epoll

succeeds ./learn list --porcelain
said '^01-poll/'
said_times 0 '^10-'
