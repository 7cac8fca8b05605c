import os
from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "MAX_PUZZLE_BYTES",
    "VERSION",
    "Batches",
    "Listing",
    "Machine",
    "Puzzle",
    "Review",
    "Rows",
    "Sheet",
    "Trace",
    "approximate_count",
    "array",
    "check",
    "check_each",
    "count",
    "count_by_square",
    "count_by_symmetry",
    "count_each",
    "generate",
    "run_command",
    "sample",
    "solve",
    "solve_each",
]

MAX_PUZZLE_BYTES: int
VERSION: str

_Constraints: TypeAlias = tuple[list[tuple[int, int]], list[tuple[int, int]], list[int], list[int]]

@final
class Puzzle:
    def __new__(
        cls,
        size: SupportsIndex,
        queens: list[str],
        blocked: list[str],
        rising: list[int],
        falling: list[int],
        base: int,
    ) -> Puzzle: ...
    @staticmethod
    def parse(text: bytes, star: str | None, diagonals: int | None, base: int, by: str) -> Puzzle: ...
    def to_text(self, format: str) -> str: ...
    def size(self) -> int: ...
    def constraints(self) -> _Constraints: ...

@final
class Machine:
    def __new__(cls, threads: int | None, simd: str, memory: int | None) -> Machine: ...
    def progress(self) -> float: ...
    def cancel(self) -> None: ...

@final
class Listing:
    def __new__(cls, puzzle: Puzzle, skip: int, limit: int | None, unique: bool, base: int, by: str) -> Listing: ...

@final
class Batches:
    def __new__(cls, listing: Listing, machine: Machine) -> Batches: ...
    def __iter__(self) -> Batches: ...
    def __next__(self) -> list[list[int]]: ...
    def progress(self) -> float: ...

@final
class Rows:
    def __iter__(self) -> Rows: ...
    def __next__(self) -> list[int]: ...

@final
class Review:
    def __new__(cls, puzzle: Puzzle, base: int, by: str, complete: bool) -> Review: ...
    def add(self, rows: Sequence[SupportsIndex], base: int, by: str) -> None: ...
    def add_bytes(self, bytes: bytes, width: int) -> None: ...
    @staticmethod
    def of_text(text: str, puzzle: Puzzle | None, base: int, by: str, complete: bool) -> Review | None: ...
    def finish(self, machine: Machine) -> dict[str, Any]: ...

@final
class Sheet:
    def __new__(cls, base: int, chess: bool, columns: int | None, caption: str | None) -> Sheet: ...
    def add(self, puzzle: Puzzle, rows: Sequence[SupportsIndex] | None, base: int, by: str) -> None: ...
    def set_footnote(self, text: str) -> None: ...
    def to_svg(self) -> str: ...
    def to_text(self) -> str: ...

@final
class Trace:
    def __new__(
        cls,
        puzzle: Puzzle,
        strategy: str,
        first: bool,
        limit: int | None,
        base: int,
        seed: int | None,
        start: Sequence[SupportsIndex] | None,
        sideways: int | None,
    ) -> Trace: ...
    def to_html(self) -> tuple[str, bool]: ...
    def to_text(self) -> str: ...
    def summary(self, machine: Machine) -> tuple[list[int], int, int]: ...
    def runs(self, runs: int, machine: Machine) -> tuple[int, int, float | None, float | None, int]: ...

def array(listing: Listing, copied_bytes: int, machine: Machine) -> NDArray[np.uint8]: ...
def count(
    puzzle: Puzzle, unique: bool, checkpoint: str | os.PathLike[str] | None, scheme: str | None, machine: Machine
) -> int: ...
def solve(
    puzzle: Puzzle, seed: int | None, timeout: float | None, base: int, by: str, machine: Machine
) -> Rows | None: ...
def count_by_square(puzzle: Puzzle, scheme: str | None, machine: Machine) -> list[list[int]]: ...
def count_by_symmetry(puzzle: Puzzle, scheme: str | None, machine: Machine) -> list[tuple[int, int]]: ...
def approximate_count(
    puzzle: Puzzle, by_square: bool, error: float | None, timeout: float | None, seed: int | None, machine: Machine
) -> tuple[tuple[float, float, int, str], list[list[float]]]: ...
def count_each(puzzles: list[Puzzle], unique: bool, machine: Machine) -> list[int]: ...
def solve_each(
    puzzles: list[Puzzle], seed: int | None, timeout: float | None, base: int, by: str, machine: Machine
) -> list[tuple[Literal["yes", "no", "unknown"], list[int] | None, str | None, int, float]]: ...
def sample(
    puzzle: Puzzle, limit: int, approximate: bool, seed: int | None, base: int, by: str, machine: Machine
) -> list[list[int]]: ...
def generate(
    size: SupportsIndex,
    limit: int,
    seed: int | None,
    clues: str,
    level: str | None,
    random: int | None,
    min_open: int,
    unique: bool,
    machine: Machine,
) -> list[Puzzle]: ...
def check(puzzle: Puzzle, rows: Sequence[SupportsIndex], base: int, by: str) -> tuple[str | None, int]: ...
def check_each(
    answers: Sequence[tuple[str, Puzzle | None, int, str]], machine: Machine
) -> list[tuple[Literal["valid", "invalid", "error"], str | None, int]]: ...
def run_command(args: list[str]) -> int: ...
