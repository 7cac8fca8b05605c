import pickle
import subprocess
import sys

import numpy as np
import pytest

import nqueens
from nqueens import Puzzle

MIXED = Puzzle(9, queens=["b4", "e5"], blocked=["a1", "i9"], rising=[13], falling=[-2, 6])


def command(*args):
    return subprocess.run([sys.executable, "-m", "nqueens", *args], capture_output=True, text=True, check=True).stdout


def test_a_seed_gives_what_the_command_gives():
    drawn = nqueens.sample(12, limit=5, seed=3, base=0, by="row")
    assert "".join(f"{rows}\n" for rows in drawn) == command(*"sample 12 --limit 5 --seed 3 --base 0 --by row".split())
    assert nqueens.check(drawn, base=0, by="row")
    made = nqueens.generate(12, limit=5, seed=3, with_="diagonals", random=9, min_open=4)
    expected = command(*"generate 12 --limit 5 --seed 3 --with diagonals --random 9 --min-open 4".split())
    assert [puzzle.to_text() for puzzle in made] == expected.splitlines()
    assert pickle.loads(pickle.dumps(made)) == made
    (medium,) = nqueens.generate(10, level="medium", seed=3)
    assert medium.to_text() == command(*"generate 10 --level medium --seed 3".split()).strip()
    assert nqueens.sample(14, limit=3) != nqueens.sample(14, limit=3)


def test_a_puzzle_gives_back_all_its_constraints():
    parts = {name: getattr(MIXED, name) for name in ("queens", "blocked", "rising", "falling")}
    assert (parts["rising"], parts["falling"]) == ([13], [-2, 6])
    assert Puzzle(MIXED.size, **parts) == MIXED


@pytest.mark.parametrize(
    ("format", "puzzle"),
    [("line", MIXED), ("grid", Puzzle(9, queens=["b4"], blocked=["a1"])), ("fen", Puzzle(12, queens=["l2", "a1"]))],
)
def test_a_written_puzzle_is_read_back(format, puzzle):
    assert Puzzle.parse(puzzle.to_text(format)) == puzzle


@pytest.mark.parametrize("puzzle", [MIXED, Puzzle(0), Puzzle(3), Puzzle(5, queens=["a1", "c3", "b5"], blocked=["b5"])])
def test_the_mask_has_the_squares_that_may_take_a_queen(puzzle):
    def is_open(row, column):
        others = [(r, c) for r, c in puzzle.queens if (r, c) != (row, column)]
        attacked = any(r == row or c == column or abs(r - row) == abs(c - column) for r, c in others)
        closed = (row, column) in puzzle.blocked or row + column in puzzle.rising or row - column in puzzle.falling
        return not attacked and not closed

    lines = range(1, puzzle.size + 1)
    assert puzzle.mask().dtype == bool
    assert puzzle.mask().tolist() == [[is_open(row, column) for column in lines] for row in lines]


@pytest.mark.parametrize("board", [0, 3, 9, Puzzle(9, queens=["b4"])])
def test_counts_by_square_are_those_of_the_listing(board):
    solutions = nqueens.array(board)
    rows = np.arange(1, solutions.shape[1] + 1)
    counts = nqueens.count(board, by_square=True)
    assert counts.dtype == np.int64
    assert np.array_equal(counts, (solutions[:, None, :] == rows[None, :, None]).sum(axis=0))


@pytest.mark.parametrize("dtype", [int, np.int8, "uint16", float])
def test_an_array_has_the_type_that_was_asked_for(dtype):
    array = nqueens.array(8, dtype=dtype)
    assert array.dtype == np.dtype(dtype)
    assert array.tolist() == list(nqueens.solutions(8))


@pytest.mark.parametrize(("unique", "made"), [(False, 8), (True, 1)])
def test_too_few_different_puzzles_give_a_warning(unique, made):
    with pytest.warns(UserWarning, match=f"made only {made} of 20 puzzles"):
        puzzles = nqueens.generate(4, limit=20, unique=unique)
    assert len(puzzles) == len(set(puzzles)) == made


def test_a_wider_type_takes_a_wider_board():
    rows = nqueens.solve(300)
    puzzle = Puzzle(300, queens=[(row, column) for column, row in enumerate(rows, 1) if column > 3])
    assert nqueens.array(puzzle, dtype=np.int16).tolist() == list(nqueens.solutions(puzzle))
    assert nqueens.array(puzzle, dtype=np.int16, limit=0).shape == (0, 300)
    with pytest.raises(ValueError, match="int8 cannot hold"):
        nqueens.array(puzzle, dtype=np.int8)
    with pytest.raises(ValueError, match=r"uint8 cannot hold .* wider dtype"):
        nqueens.array(puzzle, dtype=np.uint8)


@pytest.mark.parametrize(
    ("size", "base", "dtype"),
    [(8, 1, np.int8), (63, 1, np.int8), (64, 0, np.int8), (64, 1, np.int16), (300, 1, np.int16), (16384, 1, np.int32)],
)
def test_the_default_type_holds_sums_and_differences(size, base, dtype):
    solution = nqueens.solve(size)
    puzzle = Puzzle(size, queens=[(row, column) for column, row in enumerate(solution, 1)])
    [rows] = nqueens.array(puzzle, base=base)
    assert rows.dtype == dtype and np.diff(rows).tolist() == np.diff(solution).tolist()
    assert (rows + rows).max() == 2 * (size - 1 + base)


def test_a_batch_is_refused_before_its_first_board_is_tried():
    """The first boards would not end within a lifetime."""
    with pytest.raises(ValueError, match=r"boards\[1\]: .* n = 32"):
        nqueens.count_each([30, 33], threads=1)
    with pytest.raises(ValueError, match=r"boards\[1\]: .* not 100000001"):
        nqueens.solve_each([Puzzle(300, rising=range(3, 600, 2)), 100_000_001], seed=1, threads=1)


def test_batches_answer_as_single_calls_do():
    puzzles = nqueens.generate(14, random=6, limit=100, seed=1)
    assert nqueens.count_each(iter(puzzles), threads=3) == [nqueens.count(puzzle) for puzzle in puzzles]
    outcomes = nqueens.solve_each(iter(puzzles), base=0, threads=3)
    assert [outcome.solution for outcome in outcomes] == [nqueens.solve(puzzle, base=0) for puzzle in puzzles]
    assert {(outcome.verdict, bool(outcome), outcome.reason is None) for outcome in outcomes} == {
        ("yes", True, True),
        ("no", False, False),
    }
    assert nqueens.solve_each([Puzzle(300, rising=range(3, 600, 2))], timeout=0.01)[0].verdict == "unknown"
    assert nqueens.count_each([]) == []


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: nqueens.sample(33), ValueError, "goes up to"),
        (lambda: nqueens.sample(8, limit=-1), ValueError, "negative"),
        (lambda: nqueens.sample(8, limit=10**15), MemoryError, "streams"),
        (lambda: nqueens.generate(8, limit=10**15), MemoryError, "streams"),
        (lambda: nqueens.generate(8, random=10**15), ValueError, "at most 8"),
        (lambda: nqueens.generate(3), ValueError, "no solution"),
        (lambda: nqueens.generate(8, with_="kings"), ValueError, "choose from"),
        (lambda: nqueens.generate(8, level="fiendish"), ValueError, "choose from"),
        (lambda: nqueens.generate(8, min_open=1), ValueError, "min_open="),
        (lambda: nqueens.count(8, by_square=True, unique=True), ValueError, "does not go with unique"),
        (lambda: nqueens.count_each([8, 33]), ValueError, r"boards\[1\]: .* goes up to"),
        (lambda: nqueens.array(8, dtype=bool), TypeError, "integer or a float"),
        (lambda: nqueens.array(22, dtype=int), MemoryError, "one at a time"),
        (lambda: MIXED.to_text("grid"), ValueError, "no banned diagonals"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
