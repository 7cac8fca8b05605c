"""Tests of the files that scripts/release.py has left in dist/. On Linux, an archive for Windows runs under Wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"


def pytest_generate_tests(metafunc):
    for fixture, patterns in [("archive", ["*.tar.gz", "*.zip"]), ("wheel", ["*.whl"])]:
        if fixture in metafunc.fixturenames:
            files = [file for pattern in patterns for file in sorted(DIST.glob(pattern))]
            assert files, f"run `python scripts/release.py {fixture}` first"
            metafunc.parametrize(fixture, files, ids=lambda file: file.name, scope="session")


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def unpacked(archive, tmp_path_factory):
    parent = tmp_path_factory.mktemp("unpacked")
    shutil.unpack_archive(archive, parent)
    [folder] = parent.iterdir()
    return folder


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("wine")
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all")
    # The helpers that Wine starts would otherwise inherit a test's pipes, and keep them open.
    subprocess.run(["wineserver", "--persistent"], check=True)
    subprocess.run(["wineboot", "--init"], check=True)
    source = Path(__file__).with_name("bcryptprimitives.c")
    library = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    subprocess.run(["x86_64-w64-mingw32-gcc", "-shared", source, "-o", library], check=True)
    yield "wine"
    subprocess.run(["wineserver", "--kill"], check=True)


@pytest.fixture(scope="session")
def command(unpacked, request):
    """The start of a command line that runs the archive's program."""
    if "windows" not in unpacked.name:
        return [unpacked / "nqueens"]
    emulator = [] if sys.platform == "win32" else [request.getfixturevalue("wine")]
    return [*emulator, unpacked / "nqueens.exe"]


@pytest.fixture
def nqueens(command):
    """Returns the bytes of the answer as text, with its line ends as they are."""
    return lambda line: subprocess.check_output([*command, *line.split()]).decode()
