#!/usr/bin/env bash
# Counts shard I of K into FOLDER/I.shard. It may be killed at any point, and run any number of times.
#
#   shard.sh FOLDER I K N [flags of queens count]
set -euo pipefail
name=$1/$2 shard=$2/$3
shift 3

[[ ! -s $name.shard ]] || exit 0

# A scheduler that has lost touch with a task starts it again, though the old process may live on.
# That one either finishes the journal or dies, and then lets go of it.
waited=false
until output=$(queens count "$@" --shard "$shard" --journal "$name.journal" 2>&1); do
    if [[ $output != *"another process is using it" ]]; then
        echo "shard $shard failed: ${output:-it was killed}" >&2
        exit 1
    fi
    $waited || echo "shard $shard is waiting for another process to let go of its journal" >&2
    waited=true
    sleep 1
done

# The result is the last line, after any warning. It gets its name only once it is whole.
draft=$name.$HOSTNAME.$$.draft
echo "${output##*$'\n'}" >"$draft"
sync "$draft"
mv "$draft" "$name.shard"
