"""Verdicts on one solution, and on many."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _native
from ._boards import Board, By, ListVerdict, Puzzle, Verdict, base_and_by, native_puzzle, rows_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Ctrl-C is seen between pieces of an array this large.
_BYTES_AT_ONCE = 1 << 22


@overload
def check(
    solution: Iterable[Iterable[SupportsIndex]],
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

    A `Board` knows its own `base` and `by`, unless they are given; for another list the defaults are 1 and "column".

    >>> bool(check([2, 4, 1, 3]))
    True
    >>> check([1, 2, 3, 4]).fault
    'the queens on row 1, column 1 and row 2, column 2 share a diagonal'
    >>> check([[2, 4, 1, 3]], complete=True).first_missing
    [[3, 1, 4, 2]]
    """
    if solution is None:
        raise TypeError("None is no list of rows; to check that a board has no solution, use check([], board)")
    if isinstance(solution, Mapping) or not isinstance(solution, Iterable):
        raise TypeError("a solution is a list of rows, and comes before the board")
    if getattr(solution, "ndim", 1) == 2:
        # NumPy takes long to load, so only a call that needs it does.
        import numpy as np

        return _check_array(np.asarray(solution), board, *base_and_by(solution, base, by), complete)
    items = iter(solution)
    first = list(itertools.islice(items, 1))
    if not first and not isinstance(solution, Board):
        return _check_nothing(board, base, by, complete)
    if first and isinstance(first[0], Iterable) and getattr(first[0], "ndim", 1) > 0:
        return _check_lists(itertools.chain(first, items), board, base, by, complete)
    if isinstance(solution, Set):
        raise TypeError("a solution is a list of rows, and a set has no order")
    if complete:
        raise TypeError("complete=True needs a list of solutions, and this is one solution")
    rows = [*first, *items]
    puzzle = native_puzzle(len(rows) if board is None else board)
    return Verdict(_native.check(puzzle, rows, *base_and_by(solution, base, by)))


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
