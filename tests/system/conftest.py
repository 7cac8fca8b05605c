"""Tests of the program together with a real system: its terminals and limits, browsers, and a cluster."""

import subprocess

import pytest
from helpers import ROOT


@pytest.fixture(scope="session")
def program():
    # `cargo test` has built just this already. A plain `cargo build` would compile the library again.
    subprocess.run(["cargo", "test", "--quiet", "--locked", "--no-run", "--test", "cli"], cwd=ROOT, check=True)
    return ROOT / "target/debug/nqueens"


@pytest.fixture(scope="session")
def git_url(tmp_path_factory):
    """A repository with the files as they are now, whether or not they are committed."""
    repository = tmp_path_factory.mktemp("repository")
    subprocess.run(["git", "init", "--quiet", "--bare", repository], check=True)
    git = ["git", f"--git-dir={repository}", "--work-tree=.", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    subprocess.run([*git, "add", "--all"], cwd=ROOT, check=True)
    subprocess.run([*git, "commit", "--quiet", "--no-gpg-sign", "--message=Everything"], cwd=ROOT, check=True)
    return repository.as_uri()
