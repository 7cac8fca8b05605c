"""Verdicts on one solution, and on many."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Mapping, Set
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex, cast, overload

from . import _native
from ._boards import Board, By, Grade, ListVerdict, Puzzle, Verdict, base_and_by, native_puzzle, rows_of
from ._machine import Machine, Progress

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Ctrl-C is seen between pieces of an array this large.
_BYTES_AT_ONCE = 1 << 22


@overload
def check(
    solution: Iterable[str] | Iterable[Iterable[SupportsIndex]] | Iterable[Iterable[Iterable[object]]],
    board: SupportsIndex | Puzzle | None = None,
    *,
    base: int | None = None,
    by: By | None = None,
    complete: bool = False,
) -> ListVerdict: ...
@overload
def check(
    solution: Iterable[SupportsIndex],
    board: SupportsIndex | Puzzle | None = None,
    *,
    base: int | None = None,
    by: By | None = None,
) -> Verdict: ...
def check(
    solution: Iterable[Any],
    board: SupportsIndex | Puzzle | None = None,
    *,
    base: int | None = None,
    by: By | None = None,
    complete: bool = False,
) -> Verdict:
    """Whether `solution` solves the board, which by default is the empty one of its size.

    It also takes many solutions, in a list, an iterator or an array, and then gives a `ListVerdict`. With `complete`,
    every solution of the board must be among them, once. `[]` is no solutions, which is right only for a board that
    has none, and takes as long to tell as `solve`; for n = 0 it is the solution.

    Text is read as the command reads a file, and so are LeetCode's boards, which are lists of strings. Both give a
    `ListVerdict`, or a `ValueError` if they cannot be read.

    A `Board` knows its own `base` and `by`, unless they are given; for another list the defaults are 1 and "column".

    >>> bool(check([2, 4, 1, 3]))
    True
    >>> check([1, 2, 3, 4]).fault
    'the queens on row 1, column 1 and row 2, column 2 share a diagonal'
    >>> check([[2, 4, 1, 3]], complete=True).first_missing
    [[3, 1, 4, 2]]
    >>> check([[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]], complete=True).missing
    0
    """
    if solution is None:
        raise TypeError("None is no list of rows; to check that a board has no solution, use check([], board)")
    if isinstance(solution, Mapping) or not isinstance(solution, Iterable):
        raise TypeError("a solution is a list of rows, and comes before the board")
    if isinstance(solution, str):
        return _check_text(solution, board, base, by, complete)
    if getattr(getattr(solution, "dtype", None), "kind", None) == "U":
        return _check_text(_as_text(solution), board, base, by, complete)
    if getattr(solution, "ndim", 1) == 2:
        # NumPy takes long to load, so only a call that needs it does.
        import numpy as np

        return _check_array(np.asarray(solution), board, *base_and_by(solution, base, by), complete)
    items = iter(solution)
    first = list(itertools.islice(items, 1))
    if not first and not isinstance(solution, Board):
        return _check_nothing(board, base, by, complete)
    if first and _is_drawn(first[0]):
        return _check_text(_as_text([*first, *items]), board, base, by, complete)
    if first and isinstance(first[0], Iterable) and getattr(first[0], "ndim", 1) > 0:
        return _check_lists(itertools.chain(first, items), board, base, by, complete)
    if isinstance(solution, Set):
        raise TypeError("a solution is a list of rows, and a set has no order")
    if complete:
        raise TypeError("complete=True needs a list of solutions, and this is one solution")
    rows = [*first, *items]
    puzzle = native_puzzle(len(rows) if board is None else board)
    fault, attacking_pairs = _native.check(puzzle, rows, *base_and_by(solution, base, by))
    return Verdict(fault, attacking_pairs=attacking_pairs)


def check_each(
    answers: Iterable[object],
    boards: SupportsIndex | Puzzle | Iterable[SupportsIndex | Puzzle] | None = None,
    *,
    base: int | None = None,
    by: By | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> list[Grade]:
    """A `Grade` for each answer, against one board or against the board in the same place.

    An answer is a list, a text or a drawn board. `None` is right if its board has no solution. An answer that cannot
    be read spoils only its own grade.

    >>> [grade.verdict for grade in check_each([[2, 4, 1, 3], "1 2 3 4", None, "no idea"], [4, 4, 3, 4])]
    ['valid', 'invalid', 'valid', 'error']
    """
    if isinstance(answers, str | Mapping | Set):
        raise TypeError(f"expected a list of answers, not {type(answers).__name__}")
    answers = list(answers)
    if isinstance(boards, Iterable) and getattr(boards, "ndim", 1) > 0 and not isinstance(boards, str):
        puzzles: list[_native.Puzzle | None] = list(map(native_puzzle, boards))
    else:
        puzzles = [None if boards is None else native_puzzle(cast("SupportsIndex | Puzzle", boards))] * len(answers)
    if len(puzzles) != len(answers):
        raise ValueError(f"there are {len(answers)} answers and {len(puzzles)} boards")
    questions = [
        (_as_text(answer), puzzle, *base_and_by(answer, base, by))
        for answer, puzzle in zip(answers, puzzles, strict=True)
    ]
    grades = Machine(threads, "auto", None, progress).run(partial(_native.check_each, questions))
    return [Grade(fault, verdict, attacking_pairs=pairs) for verdict, fault, pairs in grades]


def _is_drawn(first: object) -> bool:
    """Whether the first item of a list is text, or a board or a row that is made of text."""
    while isinstance(first, list | tuple) and first:
        first = first[0]
    return isinstance(first, str)


def _as_text(answer: object) -> str:
    if isinstance(answer, str):
        # Half of a surrogate pair is no UTF-8.
        return answer.encode(errors="replace").decode()
    try:
        return json.dumps(answer, default=_as_json)
    except (TypeError, ValueError):
        return repr(answer)


def _as_json(other: object) -> object:
    if hasattr(other, "tolist"):
        return other.tolist()
    if isinstance(other, Iterable):
        return list(other)
    raise TypeError("no JSON")


def _check_text(
    text: str, board: SupportsIndex | Puzzle | None, base: int | None, by: By | None, complete: bool
) -> ListVerdict:
    puzzle = None if board is None else native_puzzle(board)
    review = _native.Review.of_text(text, puzzle, *base_and_by(None, base, by), complete)
    return _check_nothing(board, base, by, complete) if review is None else _finish(review)


def _check_nothing(
    board: SupportsIndex | Puzzle | None, base: int | None, by: By | None, complete: bool
) -> ListVerdict:
    if board is None and not complete:
        return ListVerdict("the list has no solutions; to check that a board has none, pass the board", 0, 0)
    is_for_no_queens = board is not None and native_puzzle(board).size() == 0
    return _check_lists([[]] if is_for_no_queens else [], board, base, by, complete)


def _check_lists(
    lists: Iterable[object], board: SupportsIndex | Puzzle | None, base: int | None, by: By | None, complete: bool
) -> ListVerdict:
    review = None
    for solution in lists:
        rows, reading = rows_of(solution), base_and_by(solution, base, by)
        # The verdict speaks as the first solution does.
        review = review or _native.Review(native_puzzle(len(rows) if board is None else board), *reading, complete)
        review.add(rows, *reading)
    if review is not None:
        return _finish(review)
    if board is None:
        raise ValueError("there are no solutions to take the size from; pass the board")
    return _finish(_native.Review(native_puzzle(board), *base_and_by(None, base, by), complete))


def _check_array(
    array: NDArray[Any], board: SupportsIndex | Puzzle | None, base: int, by: By, complete: bool
) -> ListVerdict:
    width = array.shape[1]
    board = width if board is None else board
    if not (array.size and array.dtype.kind in "iu" and array.min() >= 0 and array.max() <= 255):
        return _check_lists((rows.tolist() for rows in array), board, base, by, complete)
    review = _native.Review(native_puzzle(board), base, by, complete)
    step = max(1, _BYTES_AT_ONCE // width)
    for start in range(0, len(array), step):
        review.add_bytes(array[start : start + step].astype("uint8").tobytes(), width)
    return _finish(review)


def _finish(review: _native.Review) -> ListVerdict:
    return ListVerdict(**review.finish(_native.Machine(None, "auto", None)))
