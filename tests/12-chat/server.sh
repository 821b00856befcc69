#!/bin/sh
# Drives the chat server as its users would, on 127.0.0.1.
set -eu
CHAT_SERVER=$("$LEARN" dev example 12-chat/server --build threads)
export CHAT_SERVER
if ! command -v python3 >/dev/null; then
    echo "This test needs python3."
    exit 77
fi
exec python3 "$(dirname "$0")/server.py"
