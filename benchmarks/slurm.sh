#!/usr/bin/env bash
# Builds a lexicon from 20,000 Europarl pairs locally and on a one-node SLURM, and compares every table.
# Needs root, Debian's slurm-wlm, munge and iproute2, and parapivot[slurm] on the PATH.
# The cluster lives in its own network and process namespaces: it sees only loopback, and ends with this script.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
workflow=(snakemake lexicon --snakefile "$repository/Snakefile" --configfile settings.yaml --cores "$(nproc)")

if [[ ${1:-} != inside ]]; then
    PARAPIVOT_DATA=$(realpath -m "${PARAPIVOT_DATA:-data}")
    export PARAPIVOT_DATA
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    cat >settings.yaml <<SETTINGS
bitexts: [{dataset: europarl-fr-en, max_pairs: 20000}]
monolingual: []
judgments: []
methods: [bip, monods, ppdb, swap]
resources: {shards: 2}
SETTINGS
    "${workflow[@]}" --config out=local cache=local-cache
    unshare --net --pid --fork --mount-proc --kill-child "$repository/benchmarks/slurm.sh" inside
    tables() { (cd "$1"/lexicon/* && find . -name '*.parquet' | sort | xargs sha256sum); }
    diff <(tables local) <(tables cluster)
    echo "The $(tables cluster | grep -c parquet) tables from SLURM equal the local ones, byte for byte."
    exit
fi

scratch=$PWD
trap 'scontrol shutdown' EXIT
chmod 755 .
ip link set lo up
ip address add 127.0.0.2/8 dev lo # without a second address, name look-ups ignore IPv4

node=$(hostname -s)
export SLURM_CONF=$scratch/slurm.conf
cat >slurm.conf <<CONFIG
ClusterName=loopback
SlurmctldHost=$node(127.0.0.1)
SlurmUser=root
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0
MinJobAge=3600
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
SlurmctldLogFile=$scratch/slurmctld.log
SlurmdLogFile=$scratch/slurmd.log
NodeName=$node NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=8000
PartitionName=all Nodes=ALL Default=YES State=UP
CONFIG
mkdir state spool bin
# Job steps lose SLURM_CONF.
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >bin/srun
chmod +x bin/srun
export PATH=$scratch/bin:$PATH

mungekey --create --keyfile munge.key
munged --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
    --pid-file="$scratch/munged.pid" --log-file="$scratch/munged.log" --seed-file="$scratch/munged.seed"
slurmctld
slurmd
for _ in $(seq 30); do [[ $(sinfo --noheader --format=%t) == idle ]] && break || sleep 1; done

"${workflow[@]}" --config out=cluster cache=cluster-cache --profile "$repository/workflow/profiles/slurm" \
    --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2
squeue --states=all --format='%i %T cores=%C memory=%m limit=%l %k'
[[ $(squeue --noheader --states=COMPLETED) ]]
