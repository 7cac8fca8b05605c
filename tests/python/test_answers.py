import doctest
import itertools
import pickle
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import nqueens
from nqueens import Puzzle


def brute_force(size):
    return [
        list(rows)
        for rows in itertools.permutations(range(1, size + 1))
        if all(abs(rows[a] - rows[b]) != b - a for a, b in itertools.combinations(range(size), 2))
    ]


@pytest.mark.parametrize("size", range(9))
def test_every_call_agrees_with_brute_force(size):
    expected = brute_force(size)
    assert list(nqueens.solutions(size)) == expected
    array = nqueens.array(size)
    assert (array.dtype, array.shape, array.tolist()) == (np.int8, (len(expected), size), expected)
    assert nqueens.count(size) == len(expected)
    assert nqueens.solve(size, seed=1) in (expected or [None])
    assert all(nqueens.check(rows, size) for rows in array)


@pytest.mark.parametrize(
    ("size", "options"), [(15, {}), (15, {"skip": 1000, "base": 0, "memory": 24 << 20}), (16, {"unique": True})]
)
def test_an_array_that_is_counted_first_equals_one_that_grows(size, options):
    counted = nqueens.array(size, **options)
    assert counted.flags.writeable and np.array_equal(counted, nqueens.array(size, limit=10**9, **options))


def test_keywords_mirror_the_command(tmp_path):
    options = {"skip": 5, "limit": 5000, "unique": True, "base": 0, "threads": 3, "simd": "portable"}
    flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
    printed = subprocess.check_output([Path(sys.executable).parent / "nqueens", "13", *flags], text=True)
    assert [str(rows) for rows in nqueens.solutions(13, **options)] == printed.splitlines()
    assert nqueens.array(np.int64(13), **options).tolist() == list(nqueens.solutions(13, **options))
    assert nqueens.count(12, checkpoint=tmp_path / "saved") == 14200
    assert nqueens.count(12, checkpoint=tmp_path / "halves", scheme="halves-1") == 14200
    assert "colours-1" in (tmp_path / "saved").read_text() and "halves-1" in (tmp_path / "halves").read_text()
    assert (tmp_path / "saved").exists()


def test_the_command_keeps_its_exit_status():
    assert subprocess.run([sys.executable, "-m", "nqueens", "solve", "3"], check=False).returncode == 1


def test_puzzles(tmp_path):
    nauck = Puzzle(8, queens=["b4", "d5"])
    (tmp_path / "fen").write_text("8/8/8/3Q4/1Q6/8/8/8", encoding="utf-16")
    assert nauck == Puzzle.read(tmp_path / "fen") == Puzzle(8, queens=np.array([[3, 1], [4, 3]]), base=0)
    assert next(nqueens.solutions(nauck)) == [6, 4, 1, 5, 8, 2, 7, 3]
    assert "is missing" in nqueens.check([1, 5, 8, 6, 3, 7, 2, 4], nauck).fault
    assert "base=0" in nqueens.check([1, 3, 0, 2]).fault
    banned = Puzzle.parse("n = 8 diags = [[10,0],[0,1]] blocks = [[1,1]]")
    assert nqueens.count(banned) == 34
    assert {banned} == {pickle.loads(pickle.dumps(banned)), eval(repr(banned))}


def test_by_row_the_lists_turn_and_the_picture_does_not():
    puzzle = Puzzle(4, queens=["a2"])
    assert list(nqueens.solutions(puzzle, by="row")) == nqueens.array(puzzle, by="row").tolist() == [[3, 1, 4, 2]]
    by_row, by_column = nqueens.solve(4, by="row"), nqueens.solve(4)
    assert (by_row, by_column) == ([3, 1, 4, 2], [2, 4, 1, 3])
    assert by_row._repr_svg_() == by_column._repr_svg_()


def test_boards_draw_themselves():
    puzzle = Puzzle(6, queens=["a2"])
    for board, queens in [(puzzle, 1), (nqueens.solve(puzzle, base=0), 6), (next(nqueens.solutions(5)), 5)]:
        svg = ElementTree.fromstring(pickle.loads(pickle.dumps(board))._repr_svg_())
        assert len(svg.findall(".//{*}use")) == queens
    assert nqueens.solve(1000)._repr_svg_() is None


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: nqueens.solutions(-1), ValueError, "negative"),
        (lambda: nqueens.solutions(33), ValueError, "n = 32, or to 128 with a limit;.* pass limit="),
        (lambda: nqueens.array(33), ValueError, "n = 32"),
        (lambda: nqueens.count(10**40), ValueError, "too large"),
        (lambda: nqueens.count(4.5), TypeError, "size or a Puzzle"),
        (lambda: nqueens.count(True), TypeError, "bool"),
        (lambda: nqueens.count(8, threads=0), ValueError, "threads"),
        (lambda: nqueens.count(8, simd="mmx"), ValueError, "choose from"),
        (lambda: nqueens.count(8, scheme="thirds-1"), ValueError, "choose from"),
        (lambda: nqueens.count(8, progress=1), TypeError, "function"),
        (lambda: nqueens.array(8, base=2), ValueError, "0 or 1"),
        (lambda: nqueens.array(8, by="diagonal"), ValueError, "choose from column, row"),
        (lambda: nqueens.array(22), MemoryError, r"solutions\(\)"),
        (lambda: nqueens.solve(8, timeout=float("nan")), ValueError, "seconds"),
        (lambda: nqueens.solve(100_000, seed=1, timeout=0), TimeoutError, "ran out"),
        (lambda: nqueens.check(4, [2, 4, 1, 3]), TypeError, "list of rows"),
        (lambda: Puzzle(8, queens=[(9, 1)]), ValueError, "off the 8×8 board"),
        (lambda: Puzzle(8, queens="b4"), TypeError, "list of squares"),
        (lambda: Puzzle.parse("..\n."), ValueError, "line 2"),
        (lambda: Puzzle.parse("..\n.*"), ValueError, 'say which with star="queen" or'),
        (lambda: Puzzle.read("no such file"), FileNotFoundError, "no such file"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_examples_hold():
    names = "_batches", "_boards", "_check", "_making", "_search", "_show", "_trace"
    modules = nqueens, *(getattr(nqueens, name) for name in names)
    results = [doctest.testmod(module) for module in modules]
    for page in ("guide/python.md", "guide/recipes.md", "reference/python.md"):
        results.append(doctest.testfile(str(Path(__file__).parents[2] / "docs" / page), module_relative=False))
    assert all(result.attempted > 0 and result.failed == 0 for result in results)


@pytest.mark.parametrize("convert", [list, iter, np.array, lambda lists: {tuple(rows) for rows in lists}])
def test_check_takes_many_solutions(convert):
    everything = list(nqueens.solutions(8))
    whole = nqueens.check(convert(everything), complete=True)
    assert whole
    assert (whole.solutions, whole.invalid, whole.missing, whole.repeated) == (92, 0, 0, 0)
    assert nqueens.check(convert(everything[1:])).missing is None
    short = nqueens.check(convert(everything[1:]), complete=True)
    assert (bool(short), short.first_missing) == (False, everything[:1])
    assert nqueens.check(convert([*everything, [1] * 8])).invalid == 1


def test_check_explains_many_solutions():
    array = nqueens.array(9)
    assert nqueens.check(array, complete=True).in_order
    assert nqueens.check(array[::-1].astype(np.int64) - 1, base=0, complete=True).in_order is False
    assert nqueens.check(array - 1).fault.startswith("if rows count from 0, pass base=0; 352 of 352 invalid")
    assert "first at index 1" in nqueens.check(np.array([[2, 4, 1, 3], [2, 4, 1, 259]])).fault
    assert nqueens.check([[2, 4, 1, 3]] * 2, complete=True).first_repeated == [[2, 4, 1, 3]]
    assert nqueens.check([], 3, complete=True)
    assert nqueens.check(nqueens.array(0), complete=True)
    assert not nqueens.check(nqueens.array(4)[:0], complete=True)


def test_a_board_is_checked_as_it_was_made():
    puzzle = Puzzle(8, queens=["b4"])
    made = [nqueens.solve(puzzle, base=base, by=by) for base in (0, 1) for by in ("row", "column")]
    assert all(nqueens.check(solution, puzzle) for solution in made) and nqueens.check(made, puzzle)
    assert nqueens.check(pickle.loads(pickle.dumps(made[0])), puzzle)
    assert nqueens.check(nqueens.solutions(puzzle, base=0, by="row"), puzzle, complete=True).in_order
    assert nqueens.check(list(nqueens.solutions(4, base=0))[1:], complete=True).first_missing == [[1, 3, 0, 2]]
    assert not nqueens.check(made[0], puzzle, base=1) and not nqueens.check(made[0], puzzle, by="column")


@pytest.mark.parametrize("nothing", [[], (), np.array([])])
def test_no_solutions_are_right_only_for_a_board_that_has_none(nothing):
    assert not nqueens.check(nothing)
    for complete in False, True:
        for board, is_right in [(0, True), (3, True), (Puzzle(4, queens=["a1"]), True), (1, False), (8, False)]:
            assert bool(nqueens.check(nothing, board, complete=complete)) == is_right


def test_an_empty_array_or_iterator_is_no_solutions():
    assert nqueens.check(nqueens.array(3)) and nqueens.check(nqueens.solutions(3), 3)
    assert not nqueens.check(nqueens.array(8)[:0]) and not nqueens.check(nqueens.solutions(8, limit=0), 8)
    assert not nqueens.check(nqueens.array(0)[:0])
    assert nqueens.check(nqueens.solve(0))


def test_a_partial_solution_follows_the_base(tmp_path):
    (tmp_path / "partial").write_text("0 _ _ _ -1")
    expected = Puzzle(5, queens=["a1"])
    assert Puzzle.parse("0 _ _ _ -1", base=0) == Puzzle.read(tmp_path / "partial", base=0) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs a device without end")
def test_an_endless_puzzle_is_refused():
    with pytest.raises(ValueError, match="/dev/zero: a puzzle goes up to 128 MiB"):
        Puzzle.read("/dev/zero")


def test_check_goes_by_row():
    puzzle = nqueens.Puzzle(8, queens=["b4"])
    by_row = nqueens.array(puzzle, by="row")
    assert nqueens.check(by_row, puzzle, by="row", complete=True).in_order
    assert nqueens.check(by_row[0], puzzle, by="row")
    assert nqueens.check(by_row, puzzle).cause.endswith('pass by="row"')
    assert nqueens.Puzzle.parse("0 0 0 2 0 0 0 0", by="row") == puzzle


@pytest.mark.parametrize(
    ("solutions", "error"),
    [
        ([2, 4, 1, 3], TypeError),
        ([[2, 4, 1, 3], None], TypeError),
        ([[2, 4, 1, 3], "3142"], TypeError),
        (np.array([[2.5, 4, 1, 3]]), TypeError),
        (np.array([[2, 4, 1, -1]]), ValueError),
        ([], ValueError),
    ],
)
def test_check_refuses_what_is_no_list_of_solutions(solutions, error):
    with pytest.raises(error):
        nqueens.check(solutions, complete=True)
