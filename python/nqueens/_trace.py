"""Watching a search, and counting its work."""

from __future__ import annotations

import html
from dataclasses import dataclass, field
from typing import Literal, SupportsIndex, overload

from . import _native
from ._boards import Puzzle, native_puzzle, public_puzzle
from ._machine import Machine, Progress

Strategy = Literal["backtracking", "forward", "fewest"]


@dataclass(frozen=True)
class Trace:
    """A search, step by step. A notebook shows the page that plays it, and `print` a line for each step."""

    html: str = field(repr=False)
    """The page. In a file, it needs nothing but a browser."""
    is_whole: bool
    """False if the limit cut the search off."""
    _request: tuple[Puzzle, Strategy, int | None, int] = field(repr=False, compare=False)

    def __str__(self) -> str:
        puzzle, strategy, limit, base = self._request
        return _native.Trace(puzzle._native, strategy, limit, base).to_text().rstrip("\n")

    def _repr_html_(self) -> str:
        # In a frame of its own, the page and the notebook keep their styles and their keys apart.
        return (
            f'<iframe title="N-Queens, step by step" sandbox="allow-scripts" srcdoc="{html.escape(self.html)}"'
            ' style="width: 100%; height: 640px; border: none"></iframe>'
        )


@dataclass(frozen=True)
class Summary:
    """How much work a whole search was."""

    by_depth: list[int] = field(hash=False)
    """How often it placed a first queen, a second one, and so on."""
    placements: int
    solutions: int


@overload
def trace(
    board: SupportsIndex | Puzzle,
    *,
    strategy: Strategy = "backtracking",
    summary: Literal[False] = False,
    limit: int | None = None,
    base: int = 1,
) -> Trace: ...
@overload
def trace(
    board: SupportsIndex | Puzzle,
    *,
    strategy: Strategy = "backtracking",
    summary: Literal[True],
    progress: Progress | None = None,
) -> Summary: ...
def trace(
    board: SupportsIndex | Puzzle,
    *,
    strategy: Strategy = "backtracking",
    summary: bool = False,
    limit: int | None = None,
    base: int = 1,
    progress: Progress | None = None,
) -> Trace | Summary:
    """Follows a search for `limit` steps: by default 100,000, and at most 5,000,000.

    "backtracking" fills the columns from the left, and backs up when it is stuck. "forward" backs up as soon as a later
    column has no open square. "fewest" does that too, and fills next the column with the fewest open squares.
    With `summary`, it runs the whole search and only counts.

    >>> print(trace(1))
    try row 1, column 1
    place row 1, column 1
      solution [1]
    back up from row 1, column 1
    done; steps: 4, placements: 1, solutions: 1
    >>> trace(4, strategy="forward", summary=True)
    Summary(by_depth=[4, 6, 4, 2], placements=16, solutions=2)
    """
    puzzle = native_puzzle(board)
    request = _native.Trace(puzzle, strategy, limit, base)
    if not summary:
        if progress is not None:
            raise TypeError("progress= goes with summary=True")
        return Trace(*request.to_html(), (public_puzzle(puzzle), strategy, limit, base))
    if limit is not None:
        raise TypeError("a summary has no limit")
    return Summary(*Machine(None, "auto", None, progress).run(request.summary))
