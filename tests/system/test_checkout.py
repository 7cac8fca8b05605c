"""What Git makes of the repository with the settings that it has on Windows."""

import subprocess

from helpers import ROOT


def test_a_checkout_without_links_and_with_autocrlf_has_the_same_files(git_url, tmp_path):
    settings = ["--config=core.symlinks=false", "--config=core.autocrlf=true"]
    subprocess.run(["git", "clone", "--quiet", *settings, git_url, tmp_path], check=True)
    names = subprocess.check_output(["git", "ls-files"], cwd=tmp_path, text=True).splitlines()
    changed = {name for name in names if (tmp_path / name).read_bytes() != (ROOT / name).read_bytes()}
    # These are links, which only `cargo package` follows.
    assert changed == {f"crates/nqueens{crate}/LICENSE-{kind}" for crate in ("", "-cli") for kind in ("MIT", "APACHE")}
