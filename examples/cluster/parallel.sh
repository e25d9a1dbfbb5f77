#!/usr/bin/env bash
# Counts in shards with GNU parallel, and prints the total. The same command resumes.
#
#   parallel.sh FOLDER SHARDS N [flags of queens count]
#
# Options for parallel go in $PARALLEL, such as PARALLEL='--sshlogin one,two' for hosts that share
# this folder. See docs/clusters.md.
set -euo pipefail
here=$(CDPATH='' cd -- "$(dirname "$0")" && pwd)
# shellcheck source-path=SCRIPTDIR
source "$here/folder.sh"

# One shard at a time on each host, since a count uses every core.
export PARALLEL="--jobs 1 ${PARALLEL-}"

# The results say what is left to do, so a later run only adds to the job log.
log=$folder/jobs.log
[[ ! -s $log ]] || log=+$log

# These go in as whole commands, since parallel would fill in any {} among its own arguments.
commands() {
    for shard in $(unfinished); do
        printf '%q ' "$here/shard.sh" "$folder" "$shard" "$shards" "$@"
        echo
    done
}

commands "$@" | parallel --retries 3 --joblog "$log" --workdir . --line-buffer ||
    echo "some shards failed: see $folder/jobs.log, and run this again to resume" >&2

cd "$folder"
queens merge ./*.shard </dev/null
