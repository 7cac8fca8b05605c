"""What the script submits, to a stand-in for sites that one node cannot play."""

import fcntl
import json
import os
import subprocess
import sys

import pytest
from helpers import SLURM_SCRIPT

# It records each job that it accepts, and refuses those whose words REFUSE has a test for.
SBATCH = """
import json, os, pathlib, sys
log, words = pathlib.Path("jobs"), sys.argv[1:]
number = len(log.read_text().splitlines()) + 1
if eval(os.environ.get("REFUSE", "False")):
    sys.exit("sbatch: error: refused")
print(json.dumps(words + [name for name in os.environ if name.startswith("SBATCH_")]), file=log.open("a"))
if number == int(os.environ.get("SILENT_AT", 0)):
    sys.exit()
print(os.environ.get("SAYS", "{job}").format(job=f"{number};b" if "a,b" in " ".join(words) else number))
"""

SCONTROL = """
import sys
print("MaxArraySize            =", {"--clusters=a": 9, "--clusters=b": 4}.get(sys.argv[1], 5))
"""


@pytest.fixture
def submit(program, tmp_path):
    """Runs the script as the command prints it, and gives the outcome and the jobs."""
    for name, code in {"sbatch": SBATCH, "scontrol": SCONTROL}.items():
        (tmp_path / name).write_text(f"#!{sys.executable}{code}")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "script").write_bytes(subprocess.check_output([program, "slurm-script"]))

    def submit(args, **variables):
        (tmp_path / "jobs").write_text("")
        environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "NQUEENS": str(program)} | variables
        line = ["bash", "script", *args.split()]
        result = subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True)
        return result, [json.loads(job) for job in (tmp_path / "jobs").read_text().splitlines()]

    return submit


def test_the_command_prints_the_script(program):
    assert subprocess.check_output([program, "slurm-script"]) == SLURM_SCRIPT.read_bytes()


@pytest.mark.parametrize("hardware", ["--device gpu --adapter 7", "--device=gpu", "--simd neon", "--simd=avx512"])
def test_hardware_that_only_the_compute_nodes_have_is_passed_on(submit, hardware):
    result, (array, _) = submit(f"--shards 2 12 {hardware}")
    assert result.returncode == 0 and " ".join(array).endswith(f"12 {hardware}")


def test_what_fails_only_with_the_hardware_options_gets_a_warning(submit):
    result, jobs = submit("--shards 2 12 --adapter 1")
    assert (result.returncode, len(jobs)) == (0, 2) and "--adapter needs --device gpu" in result.stderr
    assert submit("--shards 2 12 --simd portable")[0].stderr == ""


@pytest.mark.parametrize(("restarts", "calls"), [("0", ""), ("1", "requeue 7_1\n")])
def test_a_requeued_task_that_meets_its_old_lock_comes_again(submit, program, tmp_path, restarts, calls):
    (tmp_path / "scontrol").write_text('#!/bin/sh\necho "$@" >> calls')
    (tmp_path / "calls").touch()
    task = {"SLURM_ARRAY_JOB_ID": "7", "SLURM_ARRAY_TASK_ID": "1", "SLURM_CPUS_ON_NODE": "1"}
    with (tmp_path / ".1.json.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        result, _ = submit(f"--as-shard {program} . 2 0 12", SLURM_RESTART_COUNT=restarts, **task)
    assert result.returncode == 2 and "another process" in result.stderr
    assert (tmp_path / "calls").read_text() == calls


@pytest.mark.parametrize(
    "mistake", ["12 -o total", "12 --simd sse9", "12 --device", "12 --queen z9 --simd neon", "--only 3 12"]
)
def test_a_mistake_submits_nothing(submit, mistake):
    result, jobs = submit(f"--shards 2 {mistake}")
    assert (result.returncode, jobs) == (2, []) and result.stderr.startswith("error: ")


def test_the_merge_has_the_account_but_not_the_resources(submit):
    resources = "--gres gpu:1 --exclusive -t 4:00:00 --mem=64G -G1 -B 2:8 -w node3"
    _, (array, merge) = submit(f"--shards 2 12 -- -A lab {resources} --qos=low", SBATCH_GPUS="1", SBATCH_QOS="low")
    assert set(array) - set(merge) >= {*resources.split(), "SBATCH_GPUS"}
    assert set(merge) >= {"-A", "lab", "--qos=low", "SBATCH_QOS"}

    # This partition takes no job without a card.
    result, (_, merge) = submit("--shards 2 12 -- --gres=gpu:1", REFUSE="'--gres=gpu:1' not in words")
    assert (result.returncode, result.stderr) == (0, "") and "--as-merge" in merge


@pytest.mark.parametrize("clusters", ["-M a,b", "-Ma,b", "--clusters=a,b", "--cluster=a,b", "--cluster a,b"])
def test_all_jobs_go_to_the_cluster_of_the_first(submit, clusters):
    _, (first, second, merge) = submit(f"--shards 5 12 -- {clusters} --cluster-constraint=c")
    assert "--array=1-3" in first and "--clusters=b" not in first and "--dependency=afterany:1:2" in merge
    for job in second, merge:
        assert job.index("--clusters=b") > job.index(clusters.split()[-1])


def test_sbatch_is_never_told_to_be_quiet(submit):
    _, jobs = submit("--shards 2 12 -- --qos=low --quiet --qui -Q -HQ -QAQuark -q Quick")
    assert [job[job.index("--qos=low") :][1:5] for job in jobs] == [["-H", "-AQuark", "-q", "Quick"]] * 2


def test_the_merge_waits_only_for_the_number_of_a_job(submit):
    _, (_, merge) = submit("--shards 2 12", SAYS="Charging 2 hours to your account\n{job}\nGood luck")
    assert "--dependency=afterany:1" in merge
    result, jobs = submit("--shards 9 12 --dir nine", SAYS="")
    assert (result.returncode, len(jobs)) == (2, 1) and "no job number" in result.stderr
    result, jobs = submit("--shards 2 12 --dir two", SILENT_AT="2")
    assert (result.returncode, len(jobs)) == (2, 2) and "no number for the merge job" in result.stderr
    result, jobs = submit("--shards 2 12 --dir again", REFUSE="'--time=10' in words", SILENT_AT="2")
    assert (result.returncode, len(jobs)) == (2, 2) and "no job number" in result.stderr


def test_a_refusal_midway_says_what_is_left(submit):
    result, jobs = submit("--dir twelve --shards 12 --only 2-6,11 12", REFUSE="number > 1")
    assert (result.returncode, len(jobs)) == (1, 1) and "--only 5-6,11-11;" in result.stderr
    result, jobs = submit("--shards 2 12", REFUSE="number > 1")
    assert (result.returncode, len(jobs)) == (1, 1) and result.stderr.endswith("/shards\n")
    result, _ = submit("--dir hundred 12", REFUSE="True")
    assert result.returncode == 1 and "nothing is submitted" in result.stderr


OTHER_COUNTS = ["--shards 2 13", "--shards 2 12 --queen a1", "--shards 2 12 --unique", "--shards 3 12"]


def count_both_shards(program, folder, *options):
    folder.mkdir(exist_ok=True)
    for shard in 1, 2:
        part = ["--shard", f"{shard}/2", "--checkpoint", folder / f"{shard}.json"]
        subprocess.run([program, "count", "12", *options, *part], check=True, capture_output=True)


@pytest.mark.parametrize("other", OTHER_COUNTS)
@pytest.mark.parametrize("scheme", ["colours-1", "halves-1"])
def test_a_folder_of_another_count_is_refused(submit, program, tmp_path, scheme, other):
    count_both_shards(program, tmp_path / "shards", "--scheme", scheme)
    (tmp_path / "shards/total.txt").write_text("14200\n")
    result, jobs = submit(other)
    assert (result.returncode, jobs) == (2, []) and "holds shards of another count" in result.stderr
    assert (tmp_path / "shards/total.txt").read_text() == "14200\n"
    assert submit("--shards 2 12")[0].returncode == 0


@pytest.mark.parametrize("other", OTHER_COUNTS)
def test_a_folder_is_taken_before_its_first_task_runs(submit, other):
    assert submit("--shards 2 --only 2 12")[0].returncode == 0
    result, jobs = submit(other)
    assert (result.returncode, jobs) == (2, []) and "holds shards of another count" in result.stderr


@pytest.mark.parametrize(("name", "text"), [("1.json", "damaged"), ("notes.json", '{"format": "", "version": 1}')])
def test_a_file_that_the_merge_would_fail_on_is_refused(submit, tmp_path, name, text):
    (tmp_path / "shards").mkdir()
    (tmp_path / "shards" / name).write_text(text)
    result, jobs = submit("--shards 2 12")
    assert (result.returncode, jobs) == (2, []) and name in result.stderr


def test_a_folder_is_free_if_nothing_was_submitted_and_has_no_old_total(submit, tmp_path):
    assert submit("12", REFUSE="True")[0].returncode == 1
    (tmp_path / "shards/total.txt").write_text("14200\n")
    assert submit("--shards 2 13")[0].returncode == 0 and not (tmp_path / "shards/total.txt").exists()


@pytest.mark.parametrize("asked", ["--shards 2 12", *OTHER_COUNTS])
def test_the_merge_totals_only_the_count_that_was_asked_for(submit, program, tmp_path, asked):
    merge = submit(asked)[1][-1]
    (tmp_path / "shards/1.json").unlink()
    count_both_shards(program, tmp_path / "shards")
    result, _ = submit(" ".join(merge[merge.index("--as-merge") :]))
    if asked in OTHER_COUNTS:
        assert result.returncode == 2 and not (tmp_path / "shards/total.txt").exists()
    else:
        assert (tmp_path / "shards/total.txt").read_text() == "14200\n"


def test_a_scheme_is_named_only_if_the_count_would_take_another(submit):
    """A tight puzzle is searched only without one."""
    for _ in range(2):
        _, (array, _) = submit("--shards 2 12 --queen a1")
        assert "--scheme" not in array
