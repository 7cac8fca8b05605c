"""The searches. The package's own docstring explains the keywords that they share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Literal, SupportsIndex

from . import _native
from ._boards import Board, By, Puzzle, native_puzzle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Progress = Callable[[float], object]
Scheme = Literal["colours-1", "halves-1"]
Simd = Literal["auto", "avx512", "avx2", "neon", "portable"]


def _wrapper(board: SupportsIndex | Puzzle, base: int, by: By) -> Callable[[list[int]], Board]:
    """What makes a Board of rows. The usual one needs no attributes, which is much faster."""

    def wrap(rows: list[int]) -> Board:
        solution = Board(rows)
        solution._puzzle, solution._base, solution._by = puzzle, base, by
        return solution

    puzzle = board if isinstance(board, Puzzle) else None
    return Board if puzzle is None and base == 1 and by == "column" else wrap


def solutions(
    board: SupportsIndex | Puzzle,
    *,
    skip: int = 0,
    limit: int | None = None,
    unique: bool = False,
    base: int = 1,
    by: By = "column",
    threads: int | None = None,
    simd: Simd = "auto",
    memory: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Board]:
    """Every solution, lazily and in lexicographic order. Dropping the iterator stops the search.

    It leaves out the first `skip`, and stops after `limit`. With `unique` it keeps the first of each class under
    rotation and reflection. Rows count from `base`. With `by="row"`, entry i is the column of the queen in row i,
    and the order follows that.

    >>> next(solutions(8))
    [1, 5, 8, 6, 3, 7, 2, 4]
    >>> list(solutions(6, unique=True, base=0))
    [[1, 3, 5, 0, 2, 4]]
    """
    listing = _native.Listing(native_puzzle(board), skip, limit, unique, base, by)
    batches = _native.Batches(listing, _native.Machine(threads, simd, memory, progress))
    return _unbatched(batches, _wrapper(board, base, by), progress)


def _unbatched(
    batches: _native.Batches, wrap: Callable[[list[int]], Board], progress: Progress | None
) -> Iterator[Board]:
    for batch in batches:
        yield from map(wrap, batch)
        if progress:
            progress(batches.progress())
    if progress:
        progress(1.0)


def array(
    board: SupportsIndex | Puzzle,
    *,
    skip: int = 0,
    limit: int | None = None,
    unique: bool = False,
    base: int = 1,
    by: By = "column",
    threads: int | None = None,
    simd: Simd = "auto",
    memory: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.uint8]:
    """As `solutions`, in an array with one solution on each row. Raises MemoryError if that cannot fit.

    >>> array(4)
    array([[2, 4, 1, 3],
           [3, 1, 4, 2]], dtype=uint8)
    """
    listing = _native.Listing(native_puzzle(board), skip, limit, unique, base, by)
    return _native.array(listing, _native.Machine(threads, simd, memory, progress))


def count(
    board: SupportsIndex | Puzzle,
    *,
    unique: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    scheme: Scheme | None = None,
    threads: int | None = None,
    simd: Simd = "auto",
    memory: int | None = None,
    progress: Progress | None = None,
) -> int:
    """The number of solutions, or with `unique` of their classes under rotation and reflection.

    With `checkpoint`, progress is saved in that file, and the same call resumes from it. `scheme` picks the method
    in place of the quickest; a checkpoint that exists keeps its own.

    >>> count(8), count(8, unique=True), count(Puzzle(8, queens=["a1"]))
    (92, 12, 4)
    """
    machine = _native.Machine(threads, simd, memory, progress)
    return _native.count(native_puzzle(board), unique, checkpoint, scheme, machine)


def solve(
    board: SupportsIndex | Puzzle,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    base: int = 1,
    by: By = "column",
    threads: int | None = None,
    simd: Simd = "auto",
    progress: Progress | None = None,
) -> Board | None:
    """Any one solution, or None if there is none. Raises TimeoutError if `timeout` seconds settle nothing.

    A `seed` varies the solution; within a release, the same seed gives the same one.

    >>> solve(Puzzle(4, queens=[(3, 1)]))
    [3, 1, 4, 2]
    >>> solve(3) is None
    True
    """
    rows = _native.solve(native_puzzle(board), seed, timeout, base, by, _native.Machine(threads, simd, None, progress))
    return None if rows is None else _wrapper(board, base, by)(rows)
