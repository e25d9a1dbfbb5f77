#!/usr/bin/env bash
# Adds up the shards in the current folder into `total`, or says in merge.log why it cannot.
#SBATCH --job-name=queens-merge
#SBATCH --output=merge.log
#SBATCH --mem=1G
#SBATCH --time=10
#SBATCH --requeue
set -euo pipefail
shopt -s nullglob

total=$(queens merge ./*.shard </dev/null)
echo "$total" >"total.$SLURM_JOB_ID.draft"
mv "total.$SLURM_JOB_ID.draft" total
