"""A program written against release 0.1.0, which uses every public name and keyword.

It must pass in every later release, so a test here changes only with an upgrade step in CHANGELOG.md.
"""

import inspect
import pickle
import subprocess
import sys
from importlib import resources

import numpy as np
import pytest

import nqueens
from nqueens import Board, Puzzle, Verdict

MACHINE = {"threads": 2, "simd": "portable", "progress": lambda done: None}
LISTING = {"skip": 1, "limit": 2, "unique": True, "base": 0, "memory": 1 << 27, **MACHINE}
LISTED = [[0, 5, 7, 2, 6, 3, 1, 4], [1, 3, 5, 7, 2, 0, 6, 4]]

MACHINE_DEFAULTS = {"threads": None, "simd": "auto", "progress": None}
LISTING_DEFAULTS = {"skip": 0, "limit": None, "unique": False, "base": 1, "memory": None, **MACHINE_DEFAULTS}
READING_DEFAULTS = {"star": None, "diagonals": None, "by": "column"}
SOLVING_DEFAULTS = {"seed": None, "timeout": None, "base": 1, "by": "column", **MACHINE_DEFAULTS}


@pytest.mark.parametrize(
    ("function", "positional", "defaults"),
    [
        (nqueens.solutions, ["board"], LISTING_DEFAULTS),
        (nqueens.array, ["board"], LISTING_DEFAULTS),
        (nqueens.count, ["board"], {"unique": False, "checkpoint": None, "memory": None, **MACHINE_DEFAULTS}),
        (nqueens.count, ["board"], {"by_square": False, "scheme": None}),
        (nqueens.count_each, ["boards"], {"unique": False, "memory": None, **MACHINE_DEFAULTS}),
        (nqueens.solve, ["board"], SOLVING_DEFAULTS),
        (nqueens.solve_each, ["boards"], SOLVING_DEFAULTS),
        (nqueens.sample, ["board"], {"limit": 1, "seed": None, "base": 1, "by": "column", "memory": None}),
        (nqueens.generate, ["size"], {"limit": 1, "seed": None, "with_": "queens", "random": None, "min_open": 0}),
        (nqueens.check, ["solution", "board"], {"board": None, "base": None, "by": None, "complete": False}),
        (nqueens.show, ["boards"], {"puzzle": None, "columns": None, "caption": None, "chess": False, "limit": 100}),
        (nqueens.trace, ["board"], {"strategy": "backtracking", "summary": False, "limit": None, "base": 1}),
        (Puzzle, ["size"], {"queens": (), "blocked": (), "rising": (), "falling": (), "base": 1}),
        (Puzzle.parse, ["text"], READING_DEFAULTS),
        (Puzzle.read, ["path"], READING_DEFAULTS),
        (Verdict, ["fault"], {}),
    ],
)
def test_parameters_keep_their_names_places_and_defaults(function, positional, defaults):
    signature = inspect.signature(function)
    assert list(signature.bind(*positional).arguments) == positional
    signature.bind(**{**dict.fromkeys(positional), **defaults})
    assert {name: signature.parameters[name].default for name in defaults} == defaults


def test_the_package():
    names = {"Board", "Puzzle", "Verdict", "__version__", "array", "check", "count", "solutions", "solve"}
    names |= {"ListVerdict", "Outcome", "Sheet", "Summary", "Trace"}
    names |= {"count_each", "generate", "sample", "show", "solve_each", "trace"}
    assert names <= set(nqueens.__all__)
    assert resources.files("nqueens").joinpath("py.typed").is_file()
    version = subprocess.check_output([sys.executable, "-m", "nqueens", "--version"], text=True)
    assert version == f"nqueens {nqueens.__version__}\n"


def test_listing():
    iterator = nqueens.solutions(np.int8(8), **LISTING)
    first = next(iterator)
    assert isinstance(first, Board) and isinstance(first, list) and type(first[0]) is int
    assert [first, *iterator] == LISTED
    array = nqueens.array(Puzzle(8), **LISTING)
    assert (array.dtype, array.tolist(), array.flags.writeable) == (np.int8, LISTED, True)
    assert (nqueens.array(0).shape, nqueens.array(3).shape) == ((1, 0), (0, 3))


def test_counting(tmp_path):
    seen = []
    total = nqueens.count(8, unique=True, memory=1 << 27, **{**MACHINE, "progress": seen.append})
    assert (type(total), total, seen[-1]) == (int, 12, 1.0)
    assert nqueens.count(8, checkpoint=tmp_path / "saved") == nqueens.count(8, checkpoint=f"{tmp_path}/saved") == 92


def test_solving_and_checking():
    puzzle = Puzzle(4, queens=["a3"])
    solution = nqueens.solve(puzzle, seed=1, timeout=60.0, base=0, **MACHINE)
    assert isinstance(solution, Board) and solution == [2, 0, 3, 1]
    assert nqueens.solve(3) is None

    right, wrong = nqueens.check(solution, puzzle, base=0), nqueens.check(np.array([2, 4, 1, 3]), puzzle)
    assert isinstance(right, Verdict) and right and right.fault is None
    assert not wrong and wrong.fault == "the puzzle's queen on row 3, column 1 is missing"
    assert nqueens.check(iter([2, 4, 1, 3]), 4) == Verdict(None)
    assert not nqueens.check([1, 3, 0, 2])


def test_puzzles(tmp_path):
    puzzle = Puzzle(8, queens=["b4", (4, 3)], blocked=[[0, 0]], rising=[3], falling=[7], base=0)
    assert (puzzle.size, puzzle.queens, puzzle.blocked) == (8, [(4, 2), (5, 4)], [(1, 1)])
    assert repr(puzzle) == "Puzzle(8, queens=[(4, 2), (5, 4)], blocked=[(1, 1)], rising=[3], falling=[7])"
    assert len({puzzle, eval(repr(puzzle)), Puzzle(8)}) == 2

    assert Puzzle.parse("*.\n..", star="queen") == Puzzle(2, queens=["a1"])
    assert Puzzle.parse(b"*.\n..", star="blocked") == Puzzle(2, blocked=["a1"])
    (tmp_path / "file").write_text("n = 8; diags = [[10,0], [0,1]]")
    assert Puzzle.read(tmp_path / "file", diagonals=1) == Puzzle(8, falling=[3])
    assert Puzzle.read(f"{tmp_path}/file") == Puzzle(8, rising=[2], falling=[3])
    assert puzzle._repr_svg_().startswith("<svg") and Board([2, 4, 1, 3])._repr_svg_().startswith("<svg")


def test_rows_types_and_squares():
    puzzle = Puzzle.parse("0 1 0 0", by="row")
    assert list(nqueens.solutions(puzzle, by="row")) == [nqueens.solve(puzzle, by="row")] == [[3, 1, 4, 2]]
    assert nqueens.check([3, 1, 4, 2], puzzle, by="row")
    assert nqueens.array(puzzle, by="row", dtype=float).tolist() == [[3.0, 1.0, 4.0, 2.0]]
    assert nqueens.array(8, dtype="uint8").dtype == np.uint8
    counts = nqueens.count(4, by_square=True, scheme="halves-1")
    assert (counts.dtype, counts[0].tolist()) == (np.int64, [0, 1, 1, 0])
    assert [puzzle.to_text(), puzzle.to_text("fen")] == ["n = 4; init = [[1,0]]", "4/4/Q3/4"]
    assert (puzzle.rising, puzzle.falling, puzzle.mask()[:, 0].tolist()) == ([], [], [False, True, False, False])


def test_making_and_batches():
    assert nqueens.sample(Puzzle(4, queens=["a2"]), limit=2, seed=1, base=0, **MACHINE) == [[1, 3, 0, 2]] * 2
    assert nqueens.sample(3) == []
    puzzles = nqueens.generate(8, limit=2, seed=1, with_="blocks", **MACHINE)
    assert nqueens.count_each([*puzzles, 6], unique=True, memory=1 << 27, **MACHINE) == [1, 1, 1]
    assert len(nqueens.generate(8, with_="blocks", random=9, min_open=2)[0].blocked) == 9
    no, yes = nqueens.solve_each(range(3, 5), timeout=60, **MACHINE)
    assert not no and (no.verdict, no.solution, type(no.reason), type(no.nodes)) == ("no", None, str, int)
    assert yes and (yes.verdict, yes.solution, yes.reason, type(yes.seconds)) == ("yes", [2, 4, 1, 3], None, float)


def test_checking_many():
    verdict = nqueens.check([[3, 1, 4, 2], [3, 1, 4, 2], [1, 2, 3, 4]], complete=True)
    assert isinstance(verdict, nqueens.ListVerdict) and not verdict
    assert (verdict.solutions, verdict.invalid, verdict.missing, verdict.repeated) == (3, 1, 1, 1)
    assert (verdict.first_missing, verdict.first_repeated, verdict.in_order) == ([[2, 4, 1, 3]], [[3, 1, 4, 2]], True)
    assert nqueens.check(nqueens.array(8)) and nqueens.check(nqueens.solutions(8, base=0), 8, base=0)
    assert nqueens.check([], 3, complete=True)


def test_pictures_and_traces():
    sheet = nqueens.show([[1, 3, 0, 2]], puzzle=4, columns=1, caption="One", chess=True, limit=1, base=0, by="row")
    assert sheet.svg.startswith("<svg") and sheet.text.endswith("One\n")
    trace = nqueens.trace(4, strategy="forward", limit=1, base=0)
    assert trace.html.lower().startswith("<!doctype html>") and not trace.is_whole
    assert str(trace).startswith("try row 0, column 0")
    summary = nqueens.trace(4, strategy="forward", summary=True, progress=lambda done: None)
    assert (summary.by_depth, summary.placements, summary.solutions) == ([4, 6, 4, 2], 16, 2)


def test_pickles_of_that_release_open():
    puzzle, solution, plain, verdict = pickle.loads(
        b"\x80\x02]q\x00(cnqueens._boards\nPuzzle\nq\x01)\x81q\x02K\x06(]q\x03K\x02K\x01\x86q\x04a]q\x05K\x01K\x06\x86q"
        b"\x06a]q\x07K\x02a]q\x08K\x05atq\t\x86q\nbcnqueens._boards\nBoard\nq\x0b)\x81q\x0c(K\x01K\x03K\x05K\x00K\x02K"
        b"\x04e}q\r(X\x07\x00\x00\x00_puzzleq\x0eh\x02X\x05\x00\x00\x00_baseq\x0fK\x00ubh\x0b)\x81q\x10(K\x02K\x04K\x01"
        b"K\x03ecnqueens._boards\nVerdict\nq\x11)\x81q\x12}q\x13X\x05\x00\x00\x00faultq\x14XB\x00\x00\x00the queens on "
        b"row 1, column 1 and row 2, column 2 share a diagonalq\x15sbe."
    )
    assert puzzle == Puzzle(6, queens=["a2"], blocked=["f1"], rising=[2], falling=[5])
    assert (solution, plain) == ([1, 3, 5, 0, 2, 4], [2, 4, 1, 3])
    assert solution._repr_svg_() == nqueens.solve(puzzle, base=0)._repr_svg_()
    assert verdict == nqueens.check([1, 2])


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: nqueens.count("8"), TypeError),
        (lambda: nqueens.count(-1), ValueError),
        (lambda: nqueens.count(1000), ValueError),
        (lambda: nqueens.count(8, checkpoint="/no/such/folder"), ValueError),
        (lambda: nqueens.solutions(1000), ValueError),
        (lambda: nqueens.array(25), MemoryError),
        (lambda: nqueens.solve(100_000, seed=1, timeout=0), TimeoutError),
        (lambda: Puzzle(8, queens=["i1"]), ValueError),
        (lambda: Puzzle.parse("*.\n.."), ValueError),
        (lambda: Puzzle.read("/no/such/file"), FileNotFoundError),
    ],
)
def test_failures_keep_their_kind(call, error):
    with pytest.raises(error):
        call()
