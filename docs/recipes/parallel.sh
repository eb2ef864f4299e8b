#!/bin/sh
# With GNU parallel: parallel.sh INPUTS LOGS SHARDS. Run it again to finish what is left.
# To use other machines that mount the same paths, set PARALLEL='--sshlogin a,b --workdir .'.
set -eu
batch=${BATCH:-puzzlebatch}
inputs=$1 logs=$2 shards=$3
mkdir -p -- "$logs"

seq 0 $((shards - 1)) |
  parallel --quote "$batch" --workers 1 --shard "{}/$shards" --output "$logs/shard-{}.jsonl" --resume "$inputs"
