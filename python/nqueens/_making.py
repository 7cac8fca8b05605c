"""Samples and new puzzles. The package's own docstring explains the keywords that they share with the searches."""

from __future__ import annotations

import warnings
from functools import partial
from typing import Literal, SupportsIndex

from . import _native
from ._boards import Board, By, Puzzle, board_maker, native_puzzle, public_puzzle
from ._machine import Machine, Progress, Simd

Clues = Literal["queens", "blocks", "diagonals"]
Level = Literal["easy", "medium", "hard"]


def sample(
    board: SupportsIndex | Puzzle,
    *,
    limit: int = 1,
    approximate: bool = False,
    seed: int | None = None,
    base: int = 1,
    by: By = "column",
    threads: int | None = None,
    simd: Simd = "auto",
    memory: int | None = None,
    progress: Progress | None = None,
) -> list[Board]:
    """`limit` solutions, drawn independently and each exactly as likely as any other. One may come twice.

    It counts them first, so ask for many in one call. Within a release, a `seed` gives the same ones as the command.

    With `approximate` it needs no count, and takes up to 10,000 columns without a fixed queen. The solutions are then
    only nearly uniform. That raises TimeoutError if they are too rare to be found.

    >>> sample(Puzzle(4, queens=["a2"]), limit=2)
    [[2, 4, 1, 3], [2, 4, 1, 3]]
    >>> sample(3)
    []
    """
    machine = Machine(threads, simd, memory, progress)
    drawn = machine.run(partial(_native.sample, native_puzzle(board), limit, approximate, seed, base, by))
    wrap = board_maker(board, base, by)
    # Unlike `map`, a comprehension sees Ctrl-C.
    return [wrap(rows) for rows in drawn]


def generate(
    size: SupportsIndex,
    *,
    limit: int = 1,
    seed: int | None = None,
    with_: Clues = "queens",
    level: Level | None = None,
    random: int | None = None,
    min_open: int = 0,
    unique: bool = False,
    threads: int | None = None,
    simd: Simd = "auto",
    progress: Progress | None = None,
) -> list[Puzzle]:
    """`limit` different puzzles with one kind of clues. Each has exactly one solution, and needs all its clues.

    A `level` says how much looking ahead the solution needs: none, one move, or more. A puzzle then also keeps each
    clue without which it would be harder.

    With `random`, each has that many random clues instead and any number of solutions, and one may come twice. Random
    blocks and diagonals leave `min_open` squares open in each row and column. With `unique`, no puzzle equals another
    or is a rotation or a reflection of it. If it finds too few that differ, it warns and returns those.

    Within a release, a `seed` gives the same puzzles as the command. Raises ValueError if there are no such puzzles.

    >>> from nqueens import count
    >>> [count(puzzle) for puzzle in generate(8, limit=3, with_="blocks")]
    [1, 1, 1]
    >>> len(generate(30, random=18)[0].queens)
    18
    """
    machine = Machine(threads, simd, None, progress)
    made = machine.run(partial(_native.generate, size, limit, seed, with_, level, random, min_open, unique))
    if len(made) < limit:
        warnings.warn(f"made only {len(made)} of {limit} puzzles; it finds no others that differ", stacklevel=2)
    return [public_puzzle(puzzle) for puzzle in made]
