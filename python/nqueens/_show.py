"""Pictures of boards."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _native
from ._boards import Board, By, Puzzle, base_and_by, native_puzzle, rows_of

Drawable = Puzzle | Iterable[SupportsIndex]


@dataclass(frozen=True, repr=False)
class Sheet:
    """Boards side by side. A notebook shows the picture, and a terminal the text."""

    svg: str
    text: str

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.svg


def show(
    boards: Drawable | Iterable[Drawable] | SupportsIndex,
    *,
    puzzle: SupportsIndex | Puzzle | None = None,
    columns: int | None = None,
    caption: str | None = None,
    chess: bool = False,
    limit: int = 100,
    base: int | None = None,
    by: By | None = None,
) -> Sheet:
    """Draws solutions, right or wrong, and puzzles: one, or up to `limit` from a list, an iterator or an array.

    `puzzle` is the one that the solutions answer. A `Board` knows its own puzzle, `base` and `by`, unless they are
    given; for another list the defaults are the empty board, 1 and "column".

    >>> show([[2, 4, 1, 3], Puzzle(4, queens=["a3"])], caption="Now you")
    # 1         # 2
      1 2 3 4     1 2 3 4
    1 . . Q .   1 . . . .
    2 Q . . .   2 . . . .
    3 . . . Q   3 F . . .
    4 . Q . .   4 . . . .
    <BLANKLINE>
    F fixed queen
    <BLANKLINE>
    Now you
    """
    if operator.index(limit) < 1:
        raise ValueError("limit must be at least 1")
    stated = None if puzzle is None else native_puzzle(puzzle)
    sheet = None
    for number, board in enumerate(_each_board(boards), 1):
        own_base, own_by = base_and_by(board, base, by)
        # The axes count as the first board does.
        sheet = sheet or _native.Sheet(own_base, chess, columns, caption)
        if number > limit:
            sheet.set_footnote(f"only the first {limit} boards are shown; limit= changes that")
            break
        try:
            _add(sheet, board, stated, own_base, own_by)
        except ValueError as error:
            raise ValueError(f"board {number}: {error}") from None
    if sheet is None:
        raise ValueError("there are no boards to show")
    return Sheet(sheet.to_svg(), sheet.to_text())


def _is_number(value: object) -> bool:
    # An array of any shape has `__index__`.
    return isinstance(value, SupportsIndex) and getattr(value, "ndim", 0) == 0


def _each_board(boards: Any) -> Iterator[Any]:
    if isinstance(boards, Puzzle | Board):
        return iter([boards])
    if _is_number(boards):
        return iter([Puzzle(boards)])
    if isinstance(boards, Mapping | str | bytes) or not isinstance(boards, Iterable):
        raise TypeError(f"expected solutions or puzzles, not {type(boards).__name__}")
    items = iter(boards)
    first = list(itertools.islice(items, 1))
    if first and _is_number(first[0]):
        return iter([boards if isinstance(boards, Set) else [*first, *items]])
    return itertools.chain(first, items)


def _add(sheet: _native.Sheet, board: Any, stated: _native.Puzzle | None, base: int, by: By) -> None:
    if isinstance(board, Puzzle):
        if stated is not None:
            raise ValueError("puzzle= goes with solutions, and this is a puzzle")
        sheet.add(board._native, None, base, by)
        return
    rows = board if isinstance(board, Board) else Board(rows_of(board))
    sheet.add(stated or native_puzzle(rows._puzzle or len(rows)), rows, base, by)
