#!/usr/bin/env bash
# Stands in for `queens`, and notes each call. If there is a file fail-I or fail-once-I beside it,
# shard I does its work, prints half of its line, and is killed. If there is a file `foreign`, the
# messages are not in English.
here=$(dirname "$0")
echo "$*" >>"$here/calls"
if [[ $* =~ --shard\ ([0-9]+)/ ]]; then
    shard=${BASH_REMATCH[1]}
    if [[ -e $here/fail-$shard ]] || rm "$here/fail-once-$shard" 2>/dev/null; then
        "$REAL_QUEENS" "$@" | head -c 60
        kill -KILL $$
    fi
fi
if [[ -e $here/foreign ]]; then
    set -o pipefail
    { "$REAL_QUEENS" "$@" 2>&1 >&3 | tr aeiou uoiea >&2; } 3>&1
    exit
fi
exec "$REAL_QUEENS" "$@"
