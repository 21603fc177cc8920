#!/bin/bash
# A Slurm cluster of four nodes, each a network namespace with eight pretend GPUs.
# It is process 1 of new namespaces with no route out, and all of it ends when its input closes.
set -eu
[ $$ = 1 ] || { echo "Run this under unshare, as slurm-cluster.ts does." >&2; exit 2; }
cd "$1"
export SLURM_CONF=$PWD/slurm.conf PATH=$PATH:/usr/sbin:/sbin

mount -t tmpfs none /run
mkdir /run/slurm /run/gpus
for gpu in {0..7}; do ln -s /dev/null /run/gpus/$gpu; done
{
  echo "127.0.0.1 localhost"
  echo "192.0.2.100 control"
  for node in 0 1 2 3; do echo "192.0.2.1$node node$node"; done
} >hosts
mount --bind hosts /etc/hosts
hostname control

cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=control
SlurmUser=root
AuthType=auth/none
CredType=cred/none
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
KillWait=2
StateSaveLocation=/run/slurm
SlurmdSpoolDir=/run/slurm/%n
SlurmdPidFile=/run/slurm/%n.pid
GresTypes=gpu
NodeName=node[0-3] CPUs=2 RealMemory=1000 Gres=gpu:8
PartitionName=all Nodes=ALL Default=YES
CONF
echo "Name=gpu File=/run/gpus/[0-7]" >gres.conf
echo "CgroupPlugin=cgroup/v1" >cgroup.conf

ip link set lo up
ip link add switch type bridge
ip address add 192.0.2.100/24 dev switch
ip link set switch up
slurmctld -D &
for node in 0 1 2 3; do
  name=node$node
  ip netns add $name
  ip link add $name type veth peer name eth0 netns $name
  ip link set $name master switch up
  ip -n $name address add 192.0.2.1$node/24 dev eth0
  ip -n $name link set eth0 up
  ip -n $name link set lo up
  ip netns exec $name unshare --uts sh -c "hostname $name && exec slurmd -D" &
done

touch started
read -r _ || true
