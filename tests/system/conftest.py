"""Tests of the program together with a real system: its terminals and limits, browsers, and a cluster."""

import subprocess

import pytest
from helpers import ROOT


@pytest.fixture(scope="session")
def program():
    subprocess.run(["cargo", "build", "--quiet", "--locked"], cwd=ROOT, check=True)
    return ROOT / "target/debug/nqueens"
