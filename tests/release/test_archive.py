import re
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

STORED = Path(__file__).parents[2] / "crates/nqueens/src/count/checkpoint/stored"


def test_the_main_job(nqueens):
    assert nqueens("4 --format json") == "[[2, 4, 1, 3], [3, 1, 4, 2]]\n"
    solutions = [[int(row) for row in line.split()] for line in nqueens("12 --format plain").splitlines()]
    assert solutions == sorted(solutions)
    assert len(set(map(tuple, solutions))) == len(solutions) == 14200
    assert all(len({row + slope * i for i, row in enumerate(rows)}) == 12 for rows in solutions for slope in (-1, 0, 1))


def test_an_output_replaces_an_older_file(nqueens, tmp_path):
    output = tmp_path / "all.jsonl"
    output.write_text("older")
    assert nqueens("10 --output all.jsonl") == ""
    assert output.read_bytes().decode() == nqueens("10")
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.parametrize(("stored", "size", "total"), [("v1-even", 12, 14200), ("colours-1-even", 14, 365596)])
def test_a_stored_checkpoint_finishes(nqueens, stored, size, total):
    shutil.copy(STORED / f"{stored}.json", "saved.json")
    assert nqueens(f"count {size} --checkpoint saved.json") == f"{total}\n"
    assert nqueens("merge saved.json") == f"{total}\n"


def has_a_sum(checkpoint):
    # The file may not be there yet. On Windows it also cannot be opened while it is being replaced.
    with suppress(OSError):
        return '"sum"' in checkpoint.read_text()
    return False


def test_a_count_that_was_killed_resumes(command, nqueens, tmp_path):
    slowly = "count 19 --checkpoint saved.json --checkpoint-every 0.01 --threads 1 --simd portable"
    with subprocess.Popen([*command, *slowly.split()]) as count:
        while count.poll() is None and not has_a_sum(tmp_path / "saved.json"):
            time.sleep(0.02)
        count.kill()
    assert subprocess.call([*command, "merge", "saved.json"]) == 3, "it should be unfinished"
    assert nqueens("count 19 --checkpoint saved.json") == "4968057848\n"


def test_its_name_has_its_version(nqueens, unpacked):
    assert unpacked.name.startswith("-".join(nqueens("--version").split()) + "-")


def test_each_option_is_in_a_man_page_and_in_the_completions(nqueens, unpacked):
    names = re.findall(r"^  ([a-z-]+)  ", nqueens("--help").split("Commands:")[1], re.MULTILINE)
    names.remove("help")
    assert "count" in names
    completions = [file.read_text(encoding="utf-8") for file in (unpacked / "completions").iterdir()]
    assert len(completions) == 5
    for name in names:
        page = (unpacked / f"man/man1/nqueens-{name}.1").read_text(encoding="utf-8").replace("\\-", "-")
        options = re.findall(r"^(?:  -\w, | {6})--([a-z-]+)", nqueens(f"help {name}"), re.MULTILINE)
        assert "quiet" in options
        assert all(f"--{option}\\fR" in page for option in options), name
        assert all(option in text for option in options for text in completions), name


def test_a_man_page_has_the_usage_and_the_examples_of_the_help(unpacked):
    page = (unpacked / "man/man1/nqueens-test.1").read_text(encoding="utf-8").replace("\\-", "-")
    assert "<SIZES> -- <PROGRAM>..." in page
    sections = dict(section.split("\n", 1) for section in page.split("\n.SH ")[1:])
    assert "standard input" in sections["NOTES"] and "all sizes pass" in sections['"EXIT STATUS"']
    assert ".nf\nnqueens test " in sections["EXAMPLES"]


def test_it_has_the_licences(unpacked):
    assert "Permission is hereby granted" in (unpacked / "LICENSE-MIT").read_text()
    assert "Apache License" in (unpacked / "LICENSE-APACHE").read_text()
    assert list(unpacked.glob("third-party-licences/clap-*/LICENSE-MIT"))


def test_it_needs_no_library_that_an_old_or_a_bare_system_lacks(command, unpacked):
    program = command[-1].read_bytes()
    assert b"vcruntime" not in program.lower()
    if "linux" in unpacked.name:
        assert max(map(int, re.findall(rb"GLIBC_2\.(\d+)", program))) <= 17
