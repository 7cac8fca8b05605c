"""Limits on threads and on memory."""

import os
import subprocess

import pytest


def limited(program, limit, args, **variables):
    line = ["bash", "-c", f'ulimit {limit}; exec "$0" {args}', program]
    return subprocess.run(line, env=os.environ | variables, capture_output=True, text=True)


def with_room_for_threads(program, threads, args):
    """Each stack takes 4 GiB of the address space."""
    return limited(program, f"-v {(4 * threads + 2) << 20}", args, RUST_MIN_STACK=str(4 << 30))


@pytest.mark.parametrize(
    ("threads", "args"),
    [(0, "count 8"), (1, "14 --threads 4"), (1, "14 --queen a1 --threads 4"), (1, "count 8 --checkpoint {}")],
)
def test_a_thread_that_cannot_start_is_named(program, tmp_path, threads, args):
    result = with_room_for_threads(program, threads, args.format(tmp_path / "saved"))
    assert result.returncode == 2 and result.stderr.startswith("error: cannot start a thread")


@pytest.mark.parametrize("args", ["14", "14 --queen a1", "count 14", "sample 14 --seed 1", "generate 8 --seed 1"])
def test_fewer_threads_do_the_work(program, args):
    result = with_room_for_threads(program, 2, f"{args} --threads 6")
    assert (result.stderr, result.stdout) == ("", subprocess.check_output([program, *args.split()], text=True))


@pytest.mark.parametrize("args", ["count 128 --queen a1 --memory 12MiB", "128 --queen a1 --memory 30MiB"])
def test_a_budget_is_refused_before_it_is_broken(program, args):
    """The masks that it lacks room for take 80 MiB, and the process may not have as much."""
    result = limited(program, f"-d {40 << 10}", args)
    assert result.returncode == 2 and "the memory budget is too small" in result.stderr


def test_the_default_budget_is_within_the_memory_of_a_slurm_job(program):
    result = limited(program, "-c 0", "count 16 --estimate --threads 8", SLURM_MEM_PER_NODE="24")
    assert "only 2 of the 8 threads" in result.stdout
