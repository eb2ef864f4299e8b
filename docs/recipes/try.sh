#!/usr/bin/env bash
# Runs the three recipes for real, and checks each against one plain run.
# Needs root, Go, and Debian's parallel, slurm-wlm, munge and iproute2. Slurm runs
# on one node, in a network namespace of its own that has only loopback.
set -euo pipefail
recipes=$(cd "$(dirname "$0")" && pwd)
shards=7

if [[ -z ${TRY_DIR:-} ]]; then
  TRY_DIR=$(mktemp -d)
  trap 'rm -rf "$TRY_DIR"' EXIT
  chmod 755 "$TRY_DIR" # munged insists
  (cd "$recipes/../.." && go build -o "$TRY_DIR/puzzlebatch" ./cmd/batch)
  # The daemons end with the process namespace.
  TRY_DIR=$TRY_DIR unshare --net --pid --fork --kill-child --mount-proc "$0"
  exit
fi

cd "$TRY_DIR"
export BATCH=$PWD/puzzlebatch
mkdir nightly parallel slurm state spool
"$BATCH" gen seating --count 300 --out in/grids
"$BATCH" gen aunts --count 300 --out in/lists
cp "$recipes/../birth-chance.toml" in/
"$BATCH" --output plain.jsonl "$PWD/in"
"$BATCH" compare plain.jsonl > plain.json

same_as_plain() {
  "$BATCH" compare "$1"/*.jsonl | cmp - plain.json
  echo "$1: $(cat "$1"/*.jsonl | grep -c '"event":"result"') results, equal to the plain run"
}

cp plain.jsonl nightly/2000-01-01.jsonl
"$recipes/nightly.sh" "$PWD/in" nightly
rm nightly/2000-01-01.jsonl
same_as_plain nightly

"$recipes/parallel.sh" "$PWD/in" parallel "$shards"
same_as_plain parallel

ip link set lo up
ip address add 127.0.0.2/8 dev lo # without a second address, name look-ups fail
mungekey --create --keyfile munge.key
munged --force --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" \
  --pid-file "$PWD/munge.pid" --log-file "$PWD/munge.log" --seed-file "$PWD/munge.seed"
node=$(hostname -s)
export SLURM_CONF=$PWD/slurm.conf
echo CgroupPlugin=cgroup/v1 > cgroup.conf
cat > slurm.conf <<CONF
ClusterName=try
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$PWD/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd.log
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=$node Default=YES State=UP
CONF
slurmctld
slurmd
submit() { timeout 300 sbatch --quiet --wait --array="$1" "$recipes/array.sbatch" "$PWD/in" slurm "$shards"; }

# Leave one shard out at first: compare must notice, and sending it alone must mend that.
submit "0-2,4-$((shards - 1))"
{ "$BATCH" compare slurm/*.jsonl 2>&1 >/dev/null || true; } | grep "Shard 3/$shards is missing"
submit 3
same_as_plain slurm
