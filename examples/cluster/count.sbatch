#!/usr/bin/env bash
# One task of the array that slurm.sh submits.
#SBATCH --job-name=queens-count
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=1G
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
count_shard=$1 folder=$2 tasks=$3 shards=$4
shift 4

# Not every cluster hides the node's other cores from a job.
export RAYON_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}

# A shard that fails, or whose journal stays locked, does not hold up the others.
status=0
for ((shard = SLURM_ARRAY_TASK_ID; shard < shards; shard += tasks)); do
    "$count_shard" "$folder" "$shard" "$shards" "$@" || status=1
done
exit "$status"
