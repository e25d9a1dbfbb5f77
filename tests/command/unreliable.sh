#!/usr/bin/env bash
# Stands in for `queens`, and notes each call. If there is a file fail-I or fail-once-I beside it,
# shard I does its work, prints half of its line, and is killed.
here=$(dirname "$0")
echo "$*" >>"$here/calls"
if [[ $* =~ --shard\ ([0-9]+)/ ]]; then
    shard=${BASH_REMATCH[1]}
    if [[ -e $here/fail-$shard ]] || rm "$here/fail-once-$shard" 2>/dev/null; then
        "$REAL_QUEENS" "$@" | head -c 60
        kill -KILL $$
    fi
fi
exec "$REAL_QUEENS" "$@"
