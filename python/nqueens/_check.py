"""Verdicts on one solution, and on many."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _native
from ._boards import By, ListVerdict, Puzzle, Verdict, native_puzzle, rows_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Ctrl-C is seen between pieces of an array this large.
_BYTES_AT_ONCE = 1 << 22


@overload
def check(
    solution: Iterable[Iterable[SupportsIndex]],
    board: SupportsIndex | Puzzle | None = None,
    *,
    base: int = 1,
    by: By = "column",
    complete: bool = False,
) -> ListVerdict: ...
@overload
def check(
    solution: Iterable[SupportsIndex],
    board: SupportsIndex | Puzzle | None = None,
    *,
    base: int = 1,
    by: By = "column",
) -> Verdict: ...
def check(
    solution: Iterable[Any],
    board: SupportsIndex | Puzzle | None = None,
    *,
    base: int = 1,
    by: By = "column",
    complete: bool = False,
) -> Verdict:
    """Whether `solution` solves the board, which by default is the empty one of its size.

    It also takes many solutions, in a list, an iterator or an array, and then gives a `ListVerdict`. With `complete`,
    every solution of the board must be among them, once.

    >>> bool(check([2, 4, 1, 3]))
    True
    >>> check([1, 2, 3, 4]).fault
    'the queens on row 1, column 1 and row 2, column 2 share a diagonal'
    >>> check([[2, 4, 1, 3]], complete=True).first_missing
    [[3, 1, 4, 2]]
    """
    if isinstance(solution, Mapping) or not isinstance(solution, Iterable):
        raise TypeError("a solution is a list of rows, and comes before the board")
    if getattr(solution, "ndim", 1) == 2:
        # NumPy takes long to load, so only a call that needs it does.
        import numpy as np

        return _check_array(np.asarray(solution), board, base, by, complete)
    items = iter(solution)
    first = list(itertools.islice(items, 1))
    holds_lists = isinstance(first[0], Iterable) and getattr(first[0], "ndim", 1) > 0 if first else complete
    if holds_lists:
        return _check_lists(map(rows_of, itertools.chain(first, items)), board, base, by, complete)
    if isinstance(solution, Set):
        raise TypeError("a solution is a list of rows, and a set has no order")
    if complete:
        raise TypeError("complete=True needs a list of solutions, and this is one solution")
    rows = [*first, *items]
    return Verdict(_native.check(native_puzzle(len(rows) if board is None else board), rows, base, by))


def _check_lists(
    lists: Iterable[list[SupportsIndex]], board: SupportsIndex | Puzzle | None, base: int, by: By, complete: bool
) -> ListVerdict:
    review = None if board is None else _native.Review(native_puzzle(board), base, by, complete)
    for rows in lists:
        review = review or _native.Review(native_puzzle(len(rows)), base, by, complete)
        review.add(rows)
    if review is None:
        raise ValueError("there are no solutions to take the size from; pass the board")
    return _finish(review)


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
