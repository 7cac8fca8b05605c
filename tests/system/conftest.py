"""Tests of the program together with a real system: its terminals and limits, browsers, and a cluster."""

import subprocess

import pytest
from helpers import ROOT


@pytest.fixture(scope="session")
def program():
    # `cargo test` has built just this already. A plain `cargo build` would compile the library again.
    subprocess.run(["cargo", "test", "--quiet", "--locked", "--no-run", "--test", "cli"], cwd=ROOT, check=True)
    return ROOT / "target/debug/nqueens"
