#!/usr/bin/env bash
# Submits a count as a Slurm job array, and a job that then writes FOLDER/total. Prints the ID of
# that job. The same command resumes.
#
#   slurm.sh FOLDER SHARDS N [flags of queens count]
#
# Set the time and the cores in count.sbatch. See docs/clusters.md.
set -euo pipefail
here=$(CDPATH='' cd -- "$(dirname "$0")" && pwd)
# shellcheck source-path=SCRIPTDIR
source "$here/folder.sh"

# By default Slurm refuses an array index past 1000. So task t takes shards t, t + tasks, and so on.
tasks=${TASKS:-1000}
[[ $tasks =~ ^[1-9][0-9]*$ ]] || fail "TASKS must be a whole number from 1, not $tasks"
array=$(unfinished | awk -v tasks="$tasks" '{ print $1 % tasks }' | sort -nu | paste -sd, -)

mkdir -p "$folder/logs"
dependency=
if [[ $array ]]; then
    job=$(sbatch --parsable --array="$array" --output="$folder/logs/%a.log" \
        "$here/count.sbatch" "$here/shard.sh" "$folder" "$tasks" "$shards" "$@")
    # Even after a failure, so that the merge can say what is missing.
    dependency=--dependency=afterany:${job%%;*}
fi
sbatch --parsable ${dependency:+"$dependency"} --chdir="$folder" "$here/merge.sbatch"
