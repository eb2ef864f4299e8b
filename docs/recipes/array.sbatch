#!/bin/sh
#SBATCH --job-name=puzzlebatch
#SBATCH --requeue
# With Slurm: sbatch --array=0-6 array.sbatch INPUTS LOGS 7
# For solvers: sbatch --array=0-6 array.sbatch SOLVERS-FILE LOGS 7 check --solvers
# The number of shards is an argument because Slurm's own count covers only
# this submission: --array=3, sent again, would look like share 0 of 1.
set -eu
batch=${BATCH:-puzzlebatch}
inputs=$1 logs=$2 shards=$3
shift 3
mkdir -p -- "$logs"

# exec lets Slurm's SIGTERM reach the run, which then closes its log properly.
exec "$batch" "$@" "$inputs" --workers "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --output "$logs/shard-$SLURM_ARRAY_TASK_ID.jsonl" --resume
