"""List, count, solve and check N-Queens boards, fast.

A solution is a list: entry i is the row of the queen in column i + 1, and rows count from 1.

>>> import nqueens
>>> list(nqueens.solutions(4))
[[2, 4, 1, 3], [3, 1, 4, 2]]
>>> nqueens.count(12)
14200

Every function takes a size or a `Puzzle`. The searches share these keywords:

threads
    The most threads to use. The default is all cores.
simd
    "auto", "avx512", "avx2", "neon" or "portable".
memory
    A budget in bytes for the search's own buffers.
progress
    A function that is called now and then with the share of the work that is done, and last with 1.0.
    An exception from it stops the search.
"""

from ._batches import Outcome, count_each, solve_each
from ._boards import Board, Grade, ListVerdict, Puzzle, Verdict
from ._check import check, check_each
from ._count import Approximation, count
from ._making import generate, sample
from ._native import VERSION as __version__
from ._search import array, solutions, solve
from ._show import Sheet, show
from ._trace import Runs, Summary, Trace, trace

__all__ = [
    "Approximation",
    "Board",
    "Grade",
    "ListVerdict",
    "Outcome",
    "Puzzle",
    "Runs",
    "Sheet",
    "Summary",
    "Trace",
    "Verdict",
    "__version__",
    "array",
    "check",
    "check_each",
    "count",
    "count_each",
    "generate",
    "sample",
    "show",
    "solutions",
    "solve",
    "solve_each",
    "trace",
]
