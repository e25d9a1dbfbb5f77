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

# Turns rising numbers into lines such as 0-7,9,12-13. Slurm refuses an array past 4,096 bytes, so
# tasks that are widely scattered take several lines.
as_ranges() {
    awk '
        function add(range) {
            if (length(line) + length(range) >= 4000) { print line; line = "" }
            line = line (line == "" ? "" : ",") range
        }
        function close_range() { add(first == last ? first "" : first "-" last) }
        NR > 1 && $1 != last + 1 { close_range() }
        NR == 1 || $1 != last + 1 { first = $1 }
        { last = $1 }
        END { if (NR) { close_range(); print line } }
    '
}
arrays=$(unfinished | awk -v tasks="$tasks" '{ print $1 % tasks }' | sort -nu | as_ranges)

mkdir -p "$folder/logs"
jobs=
for array in $arrays; do
    # To Slurm, a % in the name of a log starts a placeholder.
    job=$(sbatch --parsable --array="$array" --output="${folder//%/%%}/logs/%a.log" \
        "$here/count.sbatch" "$here/shard.sh" "$folder" "$tasks" "$shards" "$@")
    jobs+=:${job%%;*}
done
# Even after a failure, so that the merge can say what is missing.
sbatch --parsable ${jobs:+"--dependency=afterany$jobs"} --chdir="$folder" "$here/merge.sbatch"
