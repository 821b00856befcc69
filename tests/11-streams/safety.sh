#!/bin/sh
# The verdicts that the safety example measures agree with the three lists in the documentation of
# tokio's select!, name for name.
set -eu

expected() {
    printf 'safe %s\n' mpsc::Receiver::recv UnboundedReceiver::recv broadcast::Receiver::recv \
        watch::Receiver::changed TcpListener::accept UnixListener::accept Signal::recv \
        read read_buf write write_buf StreamExt::next
    printf 'loses data %s\n' read_exact read_to_end read_to_string write_all
    printf 'loses its place %s\n' Mutex::lock RwLock::read RwLock::write Semaphore::acquire \
        Notify::notified
}

example=$("$LEARN" dev example 11-streams/safety --build threads)
table=$("$example")
measured=$(printf '%s\n' "$table" | tr -d '`' | awk -F '\t' 'NR > 1 {
    sub(/:.*/, "", $3)
    count = split($2, names, ", ")
    for (i = 1; i <= count; i++) print $3, names[i]
}')

if [ "$measured" != "$(expected)" ]; then
    printf 'Measured:\n%s\n\nExpected:\n%s\n' "$measured" "$(expected)"
    exit 1
fi
