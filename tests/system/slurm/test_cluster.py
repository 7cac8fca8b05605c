"""The script on a real Slurm, of one node."""

import getpass
import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import helpers
import pytest
from helpers import SLURM_SCRIPT, units_done

pytestmark = pytest.mark.slow

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket,cred_expire=10
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize=4
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
NodeName=node NodeAddr=127.0.0.1 NodeHostname={host} CPUs=2 RealMemory=2000
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
PartitionName=all Nodes=node Default=YES PriorityTier=2
PartitionName=scavenger Nodes=node PriorityTier=1
"""


def output(*command):
    return subprocess.check_output(command, text=True).strip()


def wait_until(condition):
    helpers.wait_until(condition, lambda: output("squeue", "--states=all"))


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        return [server.getsockname()[1] for server in (first, second)]


@pytest.fixture(scope="module", autouse=True)
def cluster(program):
    with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        folder = Path(name)
        key = folder / "munge.key"
        key.write_bytes(os.urandom(128))
        key.chmod(0o600)
        host = socket.gethostname().split(".")[0]
        settings = CONFIGURATION.format(folder=folder, host=host, user=getpass.getuser(), ports=free_ports())
        (folder / "slurm.conf").write_text(settings)
        patch.setenv("SLURM_CONF", str(folder / "slurm.conf"))
        patch.setenv("NQUEENS", str(program))
        files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
        daemons = [subprocess.Popen(["/usr/sbin/munged", "-F", "-f", f"--socket={folder}/munge.socket", *files])]
        try:
            wait_until((folder / "munge.socket").exists)
            daemons.append(subprocess.Popen(["/usr/sbin/slurmctld", "-D", "-i"]))
            daemons.append(subprocess.Popen(["/usr/sbin/slurmd", "-D", "-N", "node"]))
            wait_until(lambda: output("sinfo", "--noheader", "--format=%T") == "idle")
            yield
        finally:
            subprocess.run(["scancel", "--me"], check=False)
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


def submit(folder, *args):
    """The numbers of the arrays, and last that of the merge job."""
    said = output(SLURM_SCRIPT, "--dir", folder, *args)
    return [line.split()[1].rstrip(":") for line in said.splitlines()]


def state(job):
    return output("squeue", "--noheader", "--states=all", "--format=%T", f"--jobs={job}")


def restart(task):
    """Slurm would wait two minutes. It refuses a start in the very second in which it revoked the last one."""
    time.sleep(3)
    output("scontrol", "update", f"JobId={task}", "StartTime=now")


def test_a_count_survives_requeues(tmp_path):
    folder = tmp_path / "a b;$(c)%j"
    # A shard must not end before it is interrupted. So it is slowed down, and held until its turn.
    count = ["20", "--scheme", "colours-1", "--simd", "portable", "--checkpoint-every", "0.1"]
    first, second, merge = submit(folder, "--shards", "4", *count, "--", "--job-name=mine", "--hold")
    assert set(output("squeue", "--noheader", "--format=%j").split()) == {"mine"}

    # One task is requeued as after a preemption. The other is warned of its time limit, and requeues itself.
    for shard, interrupt in [(1, ["scontrol", "requeue"]), (4, ["scancel", "--batch", "--signal=USR1"])]:
        task, checkpoint = f"{first if shard == 1 else second}_1", folder / f"{shard}.json"
        output("scontrol", "release", task)
        wait_until(lambda checkpoint=checkpoint: units_done(checkpoint) > 0)
        output(*interrupt, task)
        wait_until(lambda task=task: state(task) == "PENDING")
        assert 0 < units_done(checkpoint) < json.loads(checkpoint.read_text())["count"]["units"] // 4
        restart(task)

    output("scontrol", "release", f"{first}_2,{first}_3,{merge}")
    wait_until(lambda: state(merge) in ("COMPLETED", "FAILED"))
    assert (folder / "total.txt").read_text() == "39029188884\n"


def test_the_merge_names_a_failed_shard_and_only_that_is_resubmitted(tmp_path):
    array, merge = submit(tmp_path, "--shards=2", "12", "--unique", "--", "--hold")
    (tmp_path / "2.json").write_text("damaged")
    output("scontrol", "release", f"{array},{merge}")
    wait_until(lambda: state(merge) == "FAILED")
    assert "resubmit: 2\n" in (tmp_path / "logs/merge.log").read_text()
    assert not (tmp_path / "total.txt").exists()

    (tmp_path / "2.json").unlink()
    merge = submit(tmp_path, "--shards=2", "--only", "2", "12", "--unique")[-1]
    wait_until(lambda: state(merge) == "COMPLETED")
    assert (tmp_path / "total.txt").read_text() == "1787\n"


def test_new_shards_get_the_scheme_of_those_in_the_folder(tmp_path, program):
    output(program, "count", "12", "--scheme=halves-1", "--shard=1/2", "--checkpoint", tmp_path / "1.json")
    for other in (["--scheme", "colours-1"], ["--scheme=colours-1"]):
        with pytest.raises(subprocess.CalledProcessError):
            submit(tmp_path, "--shards=2", "12", *other)
    submit(tmp_path, "--shards=2", "--only=1", "12", "--scheme=halves-1", "--quiet")
    wait_until(lambda: not output("squeue", "--noheader"))
    merge = submit(tmp_path, "--shards=2", "12")[-1]
    wait_until(lambda: state(merge) in ("COMPLETED", "FAILED"))
    assert (tmp_path / "total.txt").read_text() == "14200\n"


def test_a_bad_board_submits_nothing(tmp_path):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        submit(tmp_path / "new", "33")
    assert failure.value.returncode == 2
    assert not (tmp_path / "new").exists()


def test_the_merge_asks_for_little(tmp_path):
    options = ["--exclusive", "--time", "15", "-c2", "--hold", "--comment", "mine", "--quiet"]
    array, merge = submit(tmp_path, "--shards=1", "8", "--", *options)
    fields = "--Format=TimeLimit,cpus-per-task,OverSubscribe,Comment"
    asked = [output("squeue", "--noheader", fields, f"--jobs={job}").split() for job in (array, merge)]
    assert asked == [["15:00", "2", "NO", "mine"], ["10:00", "1", "OK", "mine"]]
    output("scontrol", "release", f"{array},{merge}")
    wait_until(lambda: state(merge) in ("COMPLETED", "FAILED"))
    assert (tmp_path / "total.txt").read_text() == "92\n"


def test_a_task_that_gets_nowhere_in_its_time_is_not_requeued(tmp_path):
    array, merge = submit(tmp_path, "--shards=1", "30")
    wait_until((tmp_path / "1.json").exists)
    output("scancel", "--batch", "--signal=USR1", f"{array}_1")
    wait_until(lambda: state(merge) == "FAILED")
    assert "resubmit it with a longer --time" in (tmp_path / f"logs/{array}_1.log").read_text()


def test_a_preempted_task_comes_back_and_a_cancelled_one_does_not(tmp_path):
    array, merge = submit(tmp_path, "--shards=1", "30", "--", "--partition=scavenger", "--cpus-per-task=2")
    task, lock = f"{array}_1", tmp_path / ".1.json.lock"
    wait_until(lock.exists)
    output("sbatch", "--wait", "--cpus-per-task=2", "--output=/dev/null", "--wrap=true")
    assert (state(task), state(merge)) == ("PENDING", "PENDING")

    restart(task)
    wait_until(lock.exists)
    output("scancel", task)
    wait_until(lambda: state(merge) == "FAILED")
    assert state(task) == "CANCELLED"


def test_a_task_keeps_within_the_memory_of_its_job(tmp_path):
    array, merge = submit(tmp_path, "--shards=1", "16", "--", "--mem=10M")
    wait_until(lambda: state(merge) in ("COMPLETED", "FAILED"))
    assert "the memory budget is too small" in (tmp_path / f"logs/{array}_1.log").read_text()
