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


def within_500_megabytes(program, args):
    return limited(program, "-v 500000 -t 120", args)


@pytest.mark.parametrize(
    "args", ["16 --format bytes", "17 --queen a3 --limit 500000", "count 17", "sample 16 --limit 9999 --seed 1"]
)
@pytest.mark.parametrize("threads", [2, 16])
def test_the_default_budget_fits_the_address_space(program, args, threads):
    result = within_500_megabytes(program, f"{args} --threads {threads} > >(md5sum)")
    unlimited = limited(program, "-c 0", f"{args} > >(md5sum)")
    assert (result.returncode, result.stderr, result.stdout) == (0, "", unlimited.stdout)


def test_a_listing_whose_classes_do_not_fit_the_address_space_starts(program):
    result = within_500_megabytes(program, "18 --format plain --threads 8 > >(head -n 1)")
    assert (result.stderr, result.stdout) == ("", "1 3 5 2 8 15 12 16 13 17 6 18 7 4 11 9 14 10\n")


@pytest.mark.parametrize(
    ("kibibytes", "args"),
    [
        (500_000, "solve 100000000 --seed 1"),
        (36_000, "17 --limit 1000"),
        (80_000, "generate 1000 --with blocks --random 900000"),
    ],
)
def test_what_cannot_fit_is_refused(program, kibibytes, args):
    result = limited(program, f"-v {kibibytes}", args)
    assert result.returncode == 2 and result.stderr.startswith("error: not enough memory")


def test_an_allocation_that_fails_all_the_same_gives_status_2(program, tmp_path):
    result = limited(program, "-v 60000", f"trace 12 --limit 5000000 --output {tmp_path}/page.html")
    assert result.returncode == 2 and "memory" in result.stderr and not list(tmp_path.iterdir())
