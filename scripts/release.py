"""Builds the files of a release into dist/. Needs `pip install --requirement .ci/release-requirements.txt`."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"

# The oldest that Rust supports, which is that of CentOS 7. Zig links against it, whatever this machine has.
GLIBC = "2.17"

# Otherwise the command would need Microsoft's runtime, which a new Windows lacks. It affects no other target.
STATIC_RUNTIME = "--config=target.x86_64-pc-windows-msvc.rustflags=['-Ctarget-feature=+crt-static']"

DOCUMENTS = ["README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"]


def run(*line: str | Path) -> str:
    return subprocess.check_output(line, cwd=ROOT, encoding="utf-8").strip()


@cache
def packages() -> list[dict[str, Any]]:
    return list(json.loads(run("cargo", "metadata", "--locked", "--format-version=1"))["packages"])


def version() -> str:
    return next(str(package["version"]) for package in packages() if package["name"] == "nqueens")


def compile_command(target: str) -> Path:
    options = ["--locked", "--release", "--package=nqueens-cli", f"--target-dir={ROOT / 'target'}"]
    if "linux-gnu" in target:
        run("cargo", "zigbuild", *options, f"--target={target}.{GLIBC}")
    else:
        run("cargo", "build", *options, f"--target={target}", STATIC_RUNTIME)
    return ROOT / "target" / target / "release" / ("nqueens.exe" if "windows" in target else "nqueens")


def copy_third_party_licences(root: str, target: str, folder: Path) -> None:
    """Those of the crates that are compiled into the crate `root`, and of Rust's standard library."""
    only_linked = ["--edges=normal,no-proc-macro", f"--target={target}"]
    tree = run("cargo", "tree", "--locked", f"--package={root}", "--prefix=none", *only_linked)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for package in packages():
        is_ours = package["source"] is None
        if is_ours or (package["name"], f"v{package['version']}") not in linked:
            continue
        crate = folder / f"{package['name']}-{package['version']}"
        crate.mkdir(parents=True)
        # A few crates only name their licence.
        (crate / "ABOUT").write_text(f"{package['license']}\n{package['repository']}\n")
        for file in Path(package["manifest_path"]).parent.iterdir():
            if file.name.upper().startswith(("LICEN", "UNLICEN", "COPY", "NOTICE")):
                # Only the text: the files of a crate may be dated 1970, which a zip file cannot hold.
                shutil.copyfile(file, crate / file.name)
    rust = Path(run("rustc", "--print=sysroot"))
    shutil.copyfile(rust / "share/doc/rust/COPYRIGHT-library.html", folder / "rust-standard-library.html")


def build_archive(target: str) -> None:
    name = f"nqueens-{version()}-{target}"
    with tempfile.TemporaryDirectory() as parent:
        folder = Path(parent, name)
        for part in ["docs", "examples"]:
            shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
        for file in [compile_command(target), *(ROOT / document for document in DOCUMENTS)]:
            shutil.copy(file, folder)
        copy_third_party_licences("nqueens-cli", target, folder / "third-party-licences")
        run("cargo", "run", "--locked", "--package=nqueens-cli", "--example=man_and_completions", "--", folder)
        kind = "zip" if "windows" in target else "gztar"
        print(shutil.make_archive(str(DIST / name), kind, parent, name, owner="root", group="root"))


def build_wheel(host: str) -> None:
    old_glibc = ["--zig", f"--compatibility=manylinux_{GLIBC.replace('.', '_')}"] if "linux-gnu" in host else []
    # Maturin packs whatever is in the folder of the package.
    licences = ROOT / "python/nqueens/third-party-licences"
    try:
        copy_third_party_licences("nqueens-py", host, licences)
        run("maturin", "build", "--locked", "--out", DIST, *old_glibc)
    finally:
        shutil.rmtree(licences, ignore_errors=True)


def check_tag(tag: str) -> None:
    if tag != f"v{version()}":
        sys.exit(f"the tag is {tag}, but the version in Cargo.toml is {version()}")
    lines = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").splitlines()
    newest = next(line for line in lines if line.startswith("## "))
    if newest != f"## {version()}":
        sys.exit(f"CHANGELOG.md begins with {newest!r}, and not with version {version()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    archive = steps.add_parser("archive", help="the command, with its man pages, completions and licences")
    archive.add_argument("target", nargs="?", help="as Rust names it; this machine by default")
    steps.add_parser("wheel", help="the Python package, for this machine")
    steps.add_parser("check-tag", help="fail unless the tag fits the version and the changelog").add_argument("tag")
    arguments = parser.parse_args()
    host = run("rustc", "--print=host-tuple")
    match arguments.step:
        case "archive":
            build_archive(arguments.target or host)
        case "wheel":
            build_wheel(host)
        case "check-tag":
            check_tag(arguments.tag)


if __name__ == "__main__":
    main()
