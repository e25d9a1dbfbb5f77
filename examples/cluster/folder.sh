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

# This shard is empty in every count, so it takes no time. It checks the arguments, and its journal
# records the problem and the method, and refuses the folder to any other.
probe() {
    queens count "$@" --shard 999999999/1000000000 --journal "$folder/problem" >/dev/null
}

has_method=false
for argument; do
    [[ $argument != --method && $argument != --method=* ]] || has_method=true
done

# A new folder is counted by colours, unless the caller or the size of the board rules that out.
if $has_method || [[ -s $folder/problem ]] || ! probe "$@" --method colours 2>/dev/null; then
    # A warning would be about the probe, and not about the count.
    said=$(probe "$@" 2>&1) || fail "${said#*error: }"
fi

# A shard's own journal may be new, so it is told the method. Other divisions are the default.
recorded='"division":"(halves|colours)/'
if ! $has_method && [[ $(<"$folder/problem") =~ $recorded ]]; then
    set -- "$@" --method "${BASH_REMATCH[1]}"
fi

[[ -s $folder/shards ]] || echo "$shards" >"$folder/shards"
[[ $(<"$folder/shards") == "$shards" ]] ||
    fail "$folder holds a count in $(<"$folder/shards") shards, not $shards"

# Prints each shard that has no result yet.
unfinished() {
    for ((shard = 0; shard < shards; shard++)); do
        [[ -s $folder/$shard.shard ]] || echo "$shard"
    done
}
