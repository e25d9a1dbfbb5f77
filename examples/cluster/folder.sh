# What slurm.sh and parallel.sh share: their arguments, and the folder that holds a count.
# shellcheck shell=bash

fail() {
    echo "error: $1" >&2
    exit 2
}

(($# >= 3)) || fail "usage: $0 FOLDER SHARDS N [flags of queens count]"
folder=$1 shards=$2
shift 2

# The names of all results must fit in the one command that merges them.
if [[ ! $shards =~ ^[1-9][0-9]{0,4}$ ]] || ((shards > 50000)); then
    fail "SHARDS must be from 1 to 50000, not $shards"
fi

mkdir -p -- "$folder"
folder=$(CDPATH='' cd -- "$folder" && pwd)

shopt -s nullglob
results=("$folder"/*.shard)
[[ -s $folder/problem || ${#results[@]} == 0 ]] || fail "$folder holds shards of an unknown count"

# This shard is empty in every count. It checks the arguments, and its journal records the problem
# and the method, and refuses the folder to any other.
queens count "$@" --shard 999999999/1000000000 --journal "$folder/problem" >/dev/null

# Every shard is told the recorded method, so that a folder outlasts an upgrade of `queens`.
[[ $(<"$folder/problem") =~ \"division\":\"([a-z]+)/ ]] || fail "$folder/problem names no method"
set -- "$@" --method "${BASH_REMATCH[1]/whole/prefixes}"

[[ -s $folder/shards ]] || echo "$shards" >"$folder/shards"
[[ $(<"$folder/shards") == "$shards" ]] ||
    fail "$folder holds a count in $(<"$folder/shards") shards, not $shards"

# Prints each shard that has no result yet.
unfinished() {
    for ((shard = 0; shard < shards; shard++)); do
        [[ -s $folder/$shard.shard ]] || echo "$shard"
    done
}
