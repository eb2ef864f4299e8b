#!/usr/bin/env bash
# Runs the three recipes for real, and checks each against one plain run.
# Needs root, Go, and Debian's parallel, slurm-wlm, munge and iproute2. Slurm runs on three nodes,
# each a network namespace on a bridge that leads nowhere else.
set -euo pipefail
recipes=$(cd "$(dirname "$0")" && pwd)
shards=7

if [[ -z ${TRY_DIR:-} ]]; then
  TRY_DIR=$(mktemp -d)
  trap 'rm -rf "$TRY_DIR"' EXIT
  chmod 755 "$TRY_DIR" # munged insists
  (cd "$recipes/../.." && go build -o "$TRY_DIR/puzzlebatch" ./cmd/batch)
  # The daemons end with the process namespace.
  TRY_DIR=$TRY_DIR unshare --net --mount --pid --fork --kill-child --mount-proc "$0"
  exit
fi

cd "$TRY_DIR"
export BATCH=$PWD/puzzlebatch
mkdir nightly state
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

nodes=(node1 node2 node3)
mount -t tmpfs none /run # for the names of the namespaces
ip link set lo up
ip link add cluster type bridge
ip address add 10.0.0.10/24 dev cluster
ip link set cluster up
for node in "${nodes[@]}"; do
  ip netns add "$node"
  ip link add "$node" type veth peer name eth0 netns "$node"
  ip link set "$node" master cluster up
  ip -n "$node" address add "10.0.0.${node#node}/24" dev eth0
  ip -n "$node" link set eth0 up
  ip -n "$node" link set lo up
done

mungekey --create --keyfile munge.key
munged --force --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" \
  --pid-file "$PWD/munge.pid" --log-file "$PWD/munge.log" --seed-file "$PWD/munge.seed"
export SLURM_CONF=$PWD/slurm.conf
echo CgroupPlugin=cgroup/v1 > cgroup.conf
cat > slurm.conf <<CONF
ClusterName=try
SlurmctldHost=$(hostname -s)(10.0.0.10)
SlurmUser=root
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool-%n
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/%n.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/%n.log
AuthInfo=socket=$PWD/munge.socket,cred_expire=10
ReturnToService=2
NodeName=node[1-3] NodeAddr=10.0.0.[1-3] CPUs=1
PartitionName=all Nodes=node[1-3] Default=YES State=UP
CONF
slurmctld

start() {
  mkdir -p "spool-$1"
  nsenter --net="/run/netns/$1" slurmd -N "$1"
}
for node in "${nodes[@]}"; do start "$node"; done

wait_until() { timeout 400 sh -c "until $1; do sleep 0.1; done"; }

# survive NAME INPUTS [COMMAND...] runs an array, and kills the node of shard 0 once that has done some work.
survive() {
  local logs=$1 job victim
  job=$(sbatch --parsable --array="0-$((shards - 1))" "$recipes/array.sbatch" "$2" "$logs" "$shards" "${@:3}")
  wait_until "grep -qsE '\"event\":\"(result|check|run)\"' $logs/shard-0.jsonl"
  victim=$(squeue --noheader --jobs "${job}_0" --format %N)
  ip netns pids "$victim" | xargs kill -KILL || true # some end by themselves meanwhile
  { "$BATCH" compare "$logs"/*.jsonl 2>&1 >/dev/null || true; } | grep "Shard 0/$shards is incomplete"
  scontrol update NodeName="$victim" State=DOWN Reason=killed # which requeues its job
  wait_until "[ -z \"\$(squeue --noheader)\" ]"
  [[ $(grep -c '"event":"start"' "$logs/shard-0.jsonl") == 2 ]]
  start "$victim"
}

# same SECTION LOG FOLDER
same() { cmp <("$BATCH" compare --format csv --section "$1" "$2") <("$BATCH" compare --format csv --section "$1" "$3"/*.jsonl); }

printf 'model = "life"\nsoups = 3000\n[sweep]\nseed = { from = 1, to = 42 }\n' > soups.toml
"$BATCH" --output soups.jsonl "$PWD/soups.toml"
survive search "$PWD/soups.toml"
same census soups.jsonl search
[[ $(cat search/*.jsonl | grep -c '"event":"result"') == 42 ]]
echo "search: the census of one machine, from 42 results"

# Nobody knows the answers, so the verdicts need the votes of all shards. Each run prints a name of its own.
mkdir group
for owner in {1..28}; do echo "$owner" > "group/p$owner-day1.txt"; done
echo 'inputs = "{owner}-day{day}.txt"' > group/solvers.toml
for solver in ann:1 bo:1 cy:2; do
  printf '[[solver]]\nname = "%s"\nrun = "sleep 0.3; date +run-%%s%%N >&2; sed s/^/%s/"\n' "${solver%:*}" "${solver#*:}"
done >> group/solvers.toml
"$BATCH" check --solvers "$PWD/group/solvers.toml" --output group.jsonl || [[ $? == 1 ]]
survive judging "$PWD/group/solvers.toml" check --solvers
same matrix group.jsonl judging
[[ $(cat judging/*.jsonl | grep -o 'run-[0-9]\+' | sort -u | wc -l) == 84 ]]
echo "judging: the verdicts of one machine, from 84 runs"
