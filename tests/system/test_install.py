"""Each way to install, as a user without the checkout would."""

import os
import subprocess
import sys
import tarfile

import pytest
from helpers import ROOT, SLURM_SCRIPT

pytestmark = pytest.mark.slow

FOUR = "[[2, 4, 1, 3], [3, 1, 4, 2]]\n"


@pytest.fixture(scope="module")
def quick_build(tmp_path_factory):
    """What is tested is that nothing is missing, so the builds are not optimised, and they share their dependencies.

    The folder is new, because Cargo would take an earlier run's build of a git URL to be up to date.
    """
    target = tmp_path_factory.mktemp("target")
    return os.environ | {"CARGO_TARGET_DIR": str(target), "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0"}


@pytest.fixture
def run(tmp_path, quick_build):
    return lambda *line, cwd=tmp_path: subprocess.check_output(line, cwd=cwd, env=quick_build, text=True)


def assert_command_works(run, program):
    assert run(program, "4", "--format", "json") == FOUR
    assert run(program, "slurm-script") == SLURM_SCRIPT.read_text()
    assert "<script" in run(program, "trace", "4", "--format", "html")


def assert_pip_installs(run, folder, source):
    run(sys.executable, "-m", "venv", "venv")
    run(folder / "venv/bin/pip", "install", "--quiet", source)
    assert run(folder / "venv/bin/python", "-c", "import nqueens; print(list(nqueens.solutions(4)))") == FOUR
    assert_command_works(run, folder / "venv/bin/nqueens")


def test_cargo_installs_from_git(run, tmp_path, git_url):
    run("cargo", "install", "--quiet", "--locked", "--root", ".", "--git", git_url, "nqueens-cli")
    assert_command_works(run, tmp_path / "bin/nqueens")


def test_cargo_installs_from_packages(run, tmp_path):
    run("cargo", "package", "--quiet", "--no-verify", "--allow-dirty", "--target-dir", tmp_path / "made", cwd=ROOT)
    for package in (tmp_path / "made/package").glob("*.crate"):
        with tarfile.open(package) as archive:
            archive.extractall(tmp_path, filter="data")
    [library], [command] = tmp_path.glob("nqueens-[0-9]*"), tmp_path.glob("nqueens-cli-*")
    # On crates.io the library's name is another project's.
    patch = f"--config=patch.crates-io.nqueens.path='{library}'"
    run("cargo", "install", "--quiet", "--root", ".", "--path", command, patch)
    assert_command_works(run, tmp_path / "bin/nqueens")


def test_pip_installs_from_git(run, tmp_path, git_url):
    assert_pip_installs(run, tmp_path, f"git+{git_url}")


def test_pip_installs_a_wheel_that_was_built_from_the_source_package(run, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", "made", ROOT)
    [wheel] = (tmp_path / "made").glob("*.whl")
    assert_pip_installs(run, tmp_path, wheel)
