"""An answer for each of many boards, on all cores."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, SupportsIndex

from . import _native
from ._boards import Board, By, Puzzle, board_maker, native_puzzle
from ._machine import Machine, Progress, Simd


@dataclass(frozen=True)
class Outcome:
    """What `solve_each` found for one board. It is true if there is a solution."""

    verdict: Literal["yes", "no", "unknown"]
    solution: Board | None = field(hash=False)
    reason: str | None
    """Why there is no solution, in words."""
    nodes: int
    """How often the complete search has tried one of several squares."""
    seconds: float = field(compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "yes"


def count_each(
    boards: Iterable[SupportsIndex | Puzzle],
    *,
    unique: bool = False,
    threads: int | None = None,
    simd: Simd = "auto",
    memory: int | None = None,
    progress: Progress | None = None,
) -> list[int]:
    """As `count`, for each board. They are counted side by side, so a large one is done sooner by `count`.

    >>> count_each(range(1, 9))
    [1, 0, 0, 2, 10, 4, 40, 92]
    """
    machine = Machine(threads, simd, memory, progress)
    return machine.run(partial(_native.count_each, list(map(native_puzzle, boards)), unique))


def solve_each(
    boards: Iterable[SupportsIndex | Puzzle],
    *,
    seed: int | None = None,
    timeout: float | None = None,
    base: int = 1,
    by: By = "column",
    threads: int | None = None,
    simd: Simd = "auto",
    progress: Progress | None = None,
) -> list[Outcome]:
    """As `solve`, for each board. The `timeout` is for each, and makes its verdict "unknown".

    >>> [(outcome.verdict, outcome.solution) for outcome in solve_each([3, 4])]
    [('no', None), ('yes', [2, 4, 1, 3])]
    """
    boards = list(boards)
    machine = Machine(threads, simd, None, progress)
    found = machine.run(partial(_native.solve_each, list(map(native_puzzle, boards)), seed, timeout, base, by))
    return [
        Outcome(verdict, None if rows is None else board_maker(board, base, by)(rows), reason, nodes, seconds)
        for board, (verdict, rows, reason, nodes, seconds) in zip(boards, found, strict=True)
    ]
