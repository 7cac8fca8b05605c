"""Puzzles, solutions and verdicts."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Square = str | Iterable[SupportsIndex]
By = Literal["column", "row"]
PuzzleFormat = Literal["line", "grid", "fen"]
Star = Literal["queen", "blocked"]


def _spelled(squares: Iterable[Square]) -> list[str]:
    if isinstance(squares, str):
        raise TypeError(f"expected a list of squares, such as [{squares!r}]")
    return [
        square if isinstance(square, str) else ",".join(str(operator.index(line)) for line in square)
        for square in squares
    ]


def _bytes_of_puzzle(path: str | os.PathLike[str]) -> bytes:
    text = bytearray()
    with Path(path).open("rb") as file:
        while piece := file.read(1 << 20):
            text += piece
            if len(text) > _native.MAX_PUZZLE_BYTES:
                raise ValueError(f"a puzzle goes up to {_native.MAX_PUZZLE_BYTES >> 20} MiB")
    return bytes(text)


class Puzzle:
    """A board with fixed queens, blocked squares and banned diagonals. It cannot be changed.

    A square is "b4" (column b, row 4) or a pair (row, column) that counts from `base`. `rising` bans the diagonals
    where row + column has those values, and `falling` those where row - column has; there both count from 1.

    >>> Puzzle(8, queens=["b4", (5, 4)])
    Puzzle(8, queens=[(4, 2), (5, 4)])
    """

    def __init__(
        self,
        size: SupportsIndex,
        *,
        queens: Iterable[Square] = (),
        blocked: Iterable[Square] = (),
        rising: Iterable[int] = (),
        falling: Iterable[int] = (),
        base: int = 1,
    ) -> None:
        self._native = _native.Puzzle(size, _spelled(queens), _spelled(blocked), list(rising), list(falling), base)

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        star: Star | None = None,
        diagonals: int | None = None,
        base: int = 1,
        by: By = "column",
    ) -> Puzzle:
        """Reads a grid, a partial solution, FEN or a CSPLib instance.

        `star` says what * means in a grid. With `diagonals`, only that many of the banned diagonals apply.
        `base` and `by` say what a partial solution counts from, and how it goes through the board.

        >>> Puzzle.parse("2 0 0 0").queens
        [(2, 1)]
        """
        puzzle, encoded = cls.__new__(cls), text.encode() if isinstance(text, str) else text
        puzzle._native = _native.Puzzle.parse(encoded, star, diagonals, base, by)
        return puzzle

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        star: Star | None = None,
        diagonals: int | None = None,
        base: int = 1,
        by: By = "column",
    ) -> Puzzle:
        """As `parse`, from a file."""
        try:
            return cls.parse(_bytes_of_puzzle(path), star=star, diagonals=diagonals, base=base, by=by)
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self._native.size()

    @property
    def queens(self) -> list[tuple[int, int]]:
        """The fixed queens as (row, column), from 1."""
        return self._native.constraints()[0]

    @property
    def blocked(self) -> list[tuple[int, int]]:
        """The blocked squares as (row, column), from 1."""
        return self._native.constraints()[1]

    @property
    def rising(self) -> list[int]:
        """The banned rising diagonals, as row + column with both from 1."""
        return self._native.constraints()[2]

    @property
    def falling(self) -> list[int]:
        """The banned falling diagonals, as row - column."""
        return self._native.constraints()[3]

    def to_text(self, format: PuzzleFormat = "line") -> str:
        """Text that `parse` reads back. A "grid" has no banned diagonals, and "fen" has only queens.

        >>> Puzzle(4, queens=["a2"]).to_text(), Puzzle(4, queens=["a2"]).to_text("fen")
        ('n = 4; init = [[1,0]]', '4/4/Q3/4')
        """
        return self._native.to_text(format)

    def mask(self) -> NDArray[np.bool_]:
        """True at [row - 1, column - 1] if that square is not blocked or banned, and no other fixed queen attacks it.

        >>> Puzzle(3, queens=["a1"], blocked=["c2"]).mask().astype(int)
        array([[1, 0, 0],
               [0, 0, 0],
               [0, 1, 0]])
        """
        import numpy as np

        queens, blocked, rising, falling = self._native.constraints()
        mask = np.ones((self.size, self.size), dtype=bool)
        rows, columns = np.ogrid[1 : self.size + 1, 1 : self.size + 1]
        has_queen = np.zeros_like(mask)
        for row, column in queens:
            has_queen[row - 1, column - 1] = True
        for row, column in blocked:
            mask[row - 1, column - 1] = False
        for line in rows, columns, rows + columns, rows - columns + self.size:
            lines = np.broadcast_to(line, mask.shape)
            queens_on_line = np.bincount(lines[has_queen], minlength=2 * self.size + 1)
            mask &= queens_on_line[lines] == has_queen
        mask &= ~np.isin(rows + columns, rising) & ~np.isin(rows - columns, falling)
        return mask

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __repr__(self) -> str:
        lists = zip(["queens", "blocked", "rising", "falling"], self._native.constraints(), strict=True)
        return f"Puzzle({self.size}{''.join(f', {name}={items}' for name, items in lists if items)})"

    def _repr_svg_(self) -> str | None:
        return _svg_if_drawable(self, None, 1, "column")

    def __getstate__(self) -> tuple[int, _native._Constraints]:
        return self.size, self._native.constraints()

    def __setstate__(self, state: tuple[int, _native._Constraints]) -> None:
        size, (queens, blocked, rising, falling) = state
        self._native = Puzzle(size, queens=queens, blocked=blocked, rising=rising, falling=falling)._native


class Board(list[int]):
    """A list of rows that draws itself in a notebook.

    >>> Board([2, 4, 1, 3]) == [2, 4, 1, 3]
    True
    """

    _puzzle: Puzzle | None = None
    _base = 1
    _by: By = "column"

    def _repr_svg_(self) -> str | None:
        return _svg_if_drawable(self._puzzle or Puzzle(len(self)), self, self._base, self._by)


def _svg_if_drawable(puzzle: Puzzle, rows: list[int] | None, base: int, by: By) -> str | None:
    sheet = _native.Sheet(base, False, None, None)
    try:
        sheet.add(puzzle._native, rows, base, by)
    except ValueError:
        return None
    return sheet.to_svg()


@dataclass(frozen=True)
class Verdict:
    """What `check` found. It is true for a valid solution."""

    fault: str | None
    """What is wrong, in words."""
    attacking_pairs: int = field(default=0, kw_only=True, compare=False, repr=False)
    """How many pairs of queens share a line. Of many solutions, it is for the first that is invalid."""

    def __bool__(self) -> bool:
        return self.fault is None


@dataclass(frozen=True)
class Grade(Verdict):
    """What `check_each` found in one answer."""

    verdict: Literal["valid", "invalid", "error"]
    """It is "error" if the answer cannot be read. Then `fault` says why."""


@dataclass(frozen=True)
class ListVerdict(Verdict):
    """What `check` found in many solutions. It is true if all are valid and, if that was asked, complete."""

    solutions: int
    """How many there are, valid or not."""
    invalid: int
    missing: int | None = None
    """None without `complete`, as are `repeated` and `in_order`. Counting stops at a million, or at 10 past n = 20."""
    repeated: int | None = None
    in_order: bool | None = None
    """A right list in another order is still right."""
    first_missing: list[list[int]] = field(default_factory=list, hash=False)
    """At most ten, as is `first_repeated`."""
    first_repeated: list[list[int]] = field(default_factory=list, hash=False)
    cause: str | None = None
    """The one mistake that explains the list or its order, if there is one."""


def board_maker(board: SupportsIndex | Puzzle, base: int, by: By) -> Callable[[list[int]], Board]:
    """What makes a Board of rows. The usual one needs no attributes, which is much faster."""

    def wrap(rows: list[int]) -> Board:
        solution = Board(rows)
        solution._puzzle, solution._base, solution._by = puzzle, base, by
        return solution

    puzzle = board if isinstance(board, Puzzle) else None
    return Board if puzzle is None and base == 1 and by == "column" else wrap


def base_and_by(solution: object, base: int | None, by: By | None) -> tuple[int, By]:
    """How to read a solution: as the caller says, or else as a Board knows, or else from 1 and by column."""
    known = solution if isinstance(solution, Board) else Board
    return known._base if base is None else base, known._by if by is None else by


def rows_of(solution: object) -> list[Any]:
    if isinstance(solution, Mapping | Set | str) or not isinstance(solution, Iterable):
        raise TypeError(f"a solution is a list of rows, not {type(solution).__name__}")
    return list(solution)


def public_puzzle(native: _native.Puzzle) -> Puzzle:
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._native = native
    return puzzle


def native_puzzle(board: SupportsIndex | Puzzle) -> _native.Puzzle:
    if not isinstance(board, Puzzle | SupportsIndex):
        raise TypeError(f"a board is a size or a Puzzle, not {board!r}; Puzzle.read() reads a file")
    return (board if isinstance(board, Puzzle) else Puzzle(board))._native
