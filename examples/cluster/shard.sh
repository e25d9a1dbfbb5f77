#!/usr/bin/env bash
# Counts shard I of K into FOLDER/I.shard. It may be killed at any point, and run any number of times.
#
#   shard.sh FOLDER I K N [flags of queens count]
#
# It waits at most $LOCK_WAIT seconds for a journal that is locked.
set -euo pipefail
name=$1/$2 shard=$2/$3
shift 3

[[ ! -s $name.shard ]] || exit 0

fail() {
    echo "shard $shard failed: $1" >&2
    exit 1
}

patience=${LOCK_WAIT:-300}
[[ $patience =~ ^(0|[1-9][0-9]{0,8})$ ]] || fail "LOCK_WAIT must be a number of seconds, not $patience"

# Asks for the lock that `queens` takes. A shared one needs no write access, even on NFS.
is_locked() {
    [[ -f $name.journal ]] || return 1
    flock --shared --nonblock --conflict-exit-code 75 -- "$name.journal" true 2>/dev/null
    (($? == 75))
}

# A scheduler that has lost touch with a task starts it again, though the old process may live on.
# That one lets go of the journal when it finishes or dies. But on NFS the lock of a dead node may
# stay for good, so the wait has an end.
waited=0
while true; do
    while is_locked; do
        ((waited < patience)) ||
            fail "$name.journal is still locked after $waited s: if its process is gone, replace it with a copy"
        ((waited++)) || echo "shard $shard is waiting for another process to let go of its journal" >&2
        sleep 1
    done
    output=$(queens count "$@" --shard "$shard" --journal "$name.journal" 2>&1) && break
    # Another process may have been quicker.
    is_locked || fail "${output:-it was killed}"
done

# The result is the last line, after any warning. It gets its name only once it is whole.
draft=$name.$HOSTNAME.$$.draft
echo "${output##*$'\n'}" >"$draft"
sync "$draft"
mv "$draft" "$name.shard"
