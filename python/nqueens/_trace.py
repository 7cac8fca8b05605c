"""Watching a search, and counting its work."""

from __future__ import annotations

import html
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, SupportsIndex, get_args, overload

from . import _native
from ._boards import Puzzle, native_puzzle, public_puzzle, rows_of
from ._machine import Machine, Progress

CompleteStrategy = Literal["backtracking", "forward", "fewest"]
LocalStrategy = Literal["hill-climbing", "min-conflicts", "annealing"]
Strategy = CompleteStrategy | LocalStrategy


@dataclass(frozen=True)
class _Request:
    """Unlike the native request, it can be pickled."""

    puzzle: Puzzle
    strategy: Strategy
    first: bool
    limit: int | None
    base: int
    seed: int | None
    start: list[SupportsIndex] | None
    sideways: int | None

    def native(self) -> _native.Trace:
        return _native.Trace(
            self.puzzle._native, self.strategy, self.first, self.limit, self.base, self.seed, self.start, self.sideways
        )


@dataclass(frozen=True)
class Trace:
    """A search, step by step. A notebook shows the page that plays it, and `print` a line for each step."""

    html: str = field(repr=False)
    """The page. In a file, it needs nothing but a browser."""
    is_whole: bool
    """False if the limit cut the search off."""
    _request: _Request = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._request.native().to_text().rstrip("\n")

    def _repr_html_(self) -> str:
        # In a frame of its own, the page and the notebook keep their styles and their keys apart.
        return (
            f'<iframe title="N-Queens, step by step" sandbox="allow-scripts" srcdoc="{html.escape(self.html)}"'
            ' style="width: 100%; height: 640px; border: none"></iframe>'
        )


@dataclass(frozen=True)
class Summary:
    """How much work a complete search was."""

    by_depth: list[int] = field(hash=False)
    """How often it placed a first queen, a second one, and so on."""
    placements: int
    solutions: int


@dataclass(frozen=True)
class Runs:
    """What came of some runs of a local search."""

    runs: int
    solved: int
    cut: int
    """How many the limit cut off. The rest of the unsolved got stuck."""
    mean_steps_solved: float | None
    """None if there is no such run, as is `mean_steps_unsolved`."""
    mean_steps_unsolved: float | None
    seed: int


@overload
def trace(
    board: SupportsIndex | Puzzle,
    *,
    strategy: Strategy = "backtracking",
    summary: Literal[False] = False,
    first: bool = False,
    limit: int | None = None,
    base: int = 1,
    seed: int | None = None,
    start: Iterable[SupportsIndex] | None = None,
    sideways: int | None = None,
) -> Trace: ...
@overload
def trace(
    board: SupportsIndex | Puzzle,
    *,
    strategy: CompleteStrategy = "backtracking",
    summary: Literal[True],
    first: bool = False,
    progress: Progress | None = None,
) -> Summary: ...
@overload
def trace(
    board: SupportsIndex | Puzzle,
    *,
    strategy: LocalStrategy,
    summary: Literal[True],
    first: bool = False,
    limit: int | None = None,
    base: int = 1,
    seed: int | None = None,
    start: Iterable[SupportsIndex] | None = None,
    sideways: int | None = None,
    runs: int | None = None,
    progress: Progress | None = None,
) -> Runs: ...
def trace(
    board: SupportsIndex | Puzzle,
    *,
    strategy: Strategy = "backtracking",
    summary: bool = False,
    first: bool = False,
    limit: int | None = None,
    base: int = 1,
    seed: int | None = None,
    start: Iterable[SupportsIndex] | None = None,
    sideways: int | None = None,
    runs: int | None = None,
    progress: Progress | None = None,
) -> Trace | Summary | Runs:
    """Follows a search for `limit` steps: by default 100,000, or 1,000,000 with `first`, and at most 5,000,000.

    "backtracking" fills the columns from the left, and backs up when it is stuck. "forward" backs up as soon as a later
    column has no open square. "fewest" does that too, and fills next the column with the fewest open squares.
    With `first` they stop at the first solution. With `summary` they run to their end, and only count.

    >>> print(trace(1))
    try row 1, column 1
    place row 1, column 1
      solution [1]
    back up from row 1, column 1
    done; steps: 4, placements: 1, solutions: 1
    >>> trace(4, strategy="forward", summary=True)
    Summary(by_depth=[4, 6, 4, 2], placements=16, solutions=2)

    The local searches begin with a queen in each column, on the rows of `start` or at random, and move one at a time.
    "hill-climbing" makes the best of all moves, and up to `sideways` in a row that gain nothing. "min-conflicts" takes
    a random attacked queen to her best row. "annealing" tries a random move, and takes a worse one less often as it
    cools. The same `seed` gives the same trace. With `summary` they make so many `runs`, by default one.

    >>> print(trace(4, strategy="hill-climbing", start=[2, 4, 1, 1], seed=1))
    start [2, 4, 1, 1]; attacking pairs: 1
    move in column 4 from row 1 to row 3; attacking pairs: 0
    solution [2, 4, 1, 3]
    done; steps: 1, attacking pairs: 0, seed: 1
    >>> trace(8, strategy="hill-climbing", summary=True, runs=5000, seed=1).solved
    713
    """
    is_local = isinstance(strategy, str) and strategy.lower() in get_args(LocalStrategy)
    if is_local and seed is None:
        # The page and the text are made apart, and must show the same run.
        seed = int.from_bytes(os.urandom(4), "little")
    rows = None if start is None else rows_of(start)
    request = _Request(public_puzzle(native_puzzle(board)), strategy, first, limit, base, seed, rows, sideways)
    native = request.native()
    if not summary:
        if progress is not None or runs is not None:
            raise TypeError("progress= and runs= go with summary=True")
        return Trace(*native.to_html(), request)
    machine = Machine(None, "auto", None, progress)
    if is_local or runs is not None:
        count = 1 if runs is None else runs
        return Runs(count, *machine.run(lambda native_machine: native.runs(count, native_machine)))
    if limit is not None:
        raise TypeError(f"the summary of {strategy} has no limit; first=True stops it at its first solution")
    return Summary(*machine.run(native.summary))
