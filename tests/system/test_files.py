"""Checkpoints and output on file systems that fail as a cluster's may."""

import fcntl
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from helpers import names_in, units_done, wait_until


@pytest.fixture(scope="module")
def with_fault(tmp_path_factory):
    library = tmp_path_factory.mktemp("faults") / "faulty_files.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("faulty_files.c")], check=True)
    return lambda fault: os.environ | {"LD_PRELOAD": str(library), "FAULT": fault}


@pytest.mark.parametrize("fault", ["no-locks", "local-locks"])
def test_writers_without_locks_all_finish(program, with_fault, tmp_path, fault):
    line = [program, "count", "18", "--threads=1", "--checkpoint", tmp_path / "saved", "--checkpoint-every=0.001"]
    writers = [subprocess.Popen(line, env=with_fault(fault), stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert [(writer.communicate()[0], writer.returncode) for writer in writers] == [("666090624\n", 0)] * 3
    assert subprocess.check_output([program, "merge", tmp_path / "saved"], text=True) == "666090624\n"
    assert names_in(tmp_path) == ["saved"]


def test_the_lock_of_a_crashed_node_is_taken_over(program, tmp_path):
    line = [program, "count", "12", "--checkpoint", tmp_path / "saved"]
    with (tmp_path / ".saved.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        refused = subprocess.run(line, capture_output=True, text=True)
        assert refused.returncode == 2 and "try again in 100 seconds" in refused.stderr
        os.utime(lock.name, (time.time() - 101,) * 2)
        assert subprocess.check_output(line, text=True) == "14200\n"


def test_a_count_that_does_not_save_still_renews_its_lock(program, tmp_path):
    lock, saved = tmp_path / ".saved.lock", tmp_path / "saved"
    line = [program, "count", "24", "--threads=1", "--checkpoint", saved, "--checkpoint-every=9999"]
    with subprocess.Popen(line) as counter:
        try:
            wait_until(saved.exists)
            os.utime(lock, (0, 0))
            wait_until(lambda: lock.stat().st_mtime > 0)
            assert units_done(saved) == 0
        finally:
            counter.kill()


@pytest.mark.parametrize("command", ["8 --output", "count 8 --output", "count 8 --checkpoint"])
def test_a_full_disk_that_shows_late_publishes_nothing(program, with_fault, tmp_path, command):
    line = [program, *command.split(), tmp_path / "new"]
    result = subprocess.run(line, env=with_fault("full-disk"), capture_output=True, text=True)
    assert result.returncode == 2 and "No space left" in result.stderr
    assert names_in(tmp_path) == []


@pytest.mark.parametrize("fault", ["sync-unsupported", "sync-invalid", "scanned"])
def test_files_are_written_on_a_share(program, with_fault, tmp_path, fault):
    line = [program, "count", "8", "--checkpoint", tmp_path / "saved", "--output", tmp_path / "total"]
    subprocess.run(line, env=with_fault(fault), check=True)
    assert (tmp_path / "total").read_text() == "92\n"
    assert subprocess.check_output([program, "merge", tmp_path / "saved"], text=True) == "92\n"
    assert names_in(tmp_path) == ["saved", "total"]


@pytest.mark.slow
def test_a_count_waits_once_for_a_checkpoint_that_stays_open(program, with_fault, tmp_path):
    line = [program, "count", "21", "--threads=1", "--checkpoint", tmp_path / "saved", "--checkpoint-every=0.01"]
    result = subprocess.run(line, env=with_fault("held-open"), capture_output=True, text=True)
    assert result.returncode == 2 and "keeps its last good state" in result.stderr
    assert result.stderr.count("new file") == 2, "the empty checkpoint, and one attempt to replace it"
    assert names_in(tmp_path) == ["saved"] and units_done(tmp_path / "saved") == 0


def test_a_full_disk_that_shows_late_fails_a_redirection_too(program, with_fault, tmp_path):
    with (tmp_path / "new").open("w") as out:
        result = subprocess.run([program, "8"], env=with_fault("full-disk"), stdout=out, stderr=subprocess.PIPE)
    assert result.returncode == 2 and b"standard output: No space left" in result.stderr


@pytest.mark.parametrize(("end", "left"), [("terminate", 0), ("kill", 1)])
def test_a_hidden_file_goes_at_a_signal_or_with_the_next_run(program, with_fault, tmp_path, end, left):
    on_nfs = with_fault("no-unnamed-files")
    with subprocess.Popen([program, "20", "--output", tmp_path / "file"], env=on_nfs) as lister:
        wait_until(lambda: names_in(tmp_path))
        getattr(lister, end)()
    assert len(names_in(tmp_path)) == left
    subprocess.run([program, "4", "--output", tmp_path / "file"], env=on_nfs, check=True)
    assert names_in(tmp_path) == ["file"]


@pytest.mark.skipif(os.geteuid() != 0, reason="needs two users")
def test_a_file_that_only_its_owner_may_replace_is_refused_before_the_count(program):
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        folder.chmod(0o1777)
        (folder / "file").touch()
        (folder / "file").chmod(0o666)
        line = [shutil.copy(program, folder), "count", "30", "--output", folder / "file"]
        result = subprocess.run(line, user=65534, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2 and "only its owner" in result.stderr
