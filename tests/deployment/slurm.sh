#!/usr/bin/env bash
# Run the examples on a real one-node Slurm, and check that the tables equal those of a local run.
#
# As root on Debian, with allodag's environment on PATH:
#   apt-get install slurmctld slurmd slurm-client munge iproute2 && pip install -e '.[slurm]'
#   bash tests/deployment/slurm.sh
#
# The cluster lives in its own network, mount and process namespaces, so it reaches nothing and ends with this script.
set -euo pipefail

if [ "${1:-}" != inside ]; then
    exec unshare --net --uts --pid --fork --mount-proc bash "$0" inside
fi
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
chmod 755 "$scratch"
echo "Working in $scratch"
cd "$scratch"

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm resolves no address unless one besides 127.0.0.1 is configured

mungekey --create --keyfile munge.key
munged --force --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" --pid-file "$scratch/munge.pid" \
    --log-file "$scratch/munge.log" --seed-file "$scratch/munge.seed"

mkdir etc state spool local cluster
mount --bind etc /etc/slurm # seen by this script alone; the executor does not pass SLURM_CONF on to jobs
cat >etc/slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
SlurmctldLogFile=$scratch/slurmctld.log
SlurmdLogFile=$scratch/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MinJobAge=3600
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8 RealMemory=12000
PartitionName=main Nodes=localhost Default=YES MaxTime=INFINITE State=UP
CONF
slurmctld
slurmd
timeout 60 bash -c 'until [ "$(sinfo --noheader --format %t)" = idle ]; do sleep 1; done'

snakemake --snakefile "$checkout/Snakefile" --directory local --cores 2 >local.log 2>&1
# With no accounting database, only squeue knows the jobs' states.
snakemake --snakefile "$checkout/Snakefile" --directory cluster --profile "$checkout/profiles/slurm" \
    --slurm-status-command squeue --slurm-no-account --slurm-init-seconds-before-status-checks 2 \
    --seconds-between-status-checks 2 >cluster.log 2>&1

tables=0
while read -r file; do
    cmp "local/$file" "cluster/$file"
    tables=$((tables + 1))
done < <(cd local && find results -name '*.tsv' -o -name '*.graphml' -o -name summary.json)
jobs=$(squeue --noheader --states COMPLETED | wc -l)
[ "$tables" -gt 0 ] && [ "$jobs" -gt 0 ]
echo "$jobs Slurm jobs gave the same $tables tables as the local run."
