"""Times the Python package against the command, plain Python and OR-Tools. Needs `pip install . ortools`."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator

from ortools.sat.python import cp_model

import nqueens


def backtrack(size: int, rows: list[int]) -> Iterator[list[int]]:
    if len(rows) == size:
        yield rows
    for row in range(1, size + 1):
        if all(abs(row - other) not in (0, len(rows) - column) for column, other in enumerate(rows)):
            yield from backtrack(size, [*rows, row])


def with_or_tools(size: int) -> list[list[int]]:
    model, found = cp_model.CpModel(), []
    rows = [model.new_int_var(1, size, "") for _ in range(size)]
    for slope in (-1, 0, 1):
        model.add_all_different(row + slope * column for column, row in enumerate(rows))

    class Collector(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
        def on_solution_callback(self) -> None:
            found.append([self.value(row) for row in rows])

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, Collector())
    return sorted(found)


def race(runners: dict[str, Callable[[], object]], runs: int) -> None:
    best = dict.fromkeys(runners, float("inf"))
    for _ in range(runs):
        for name, runner in runners.items():
            start = time.perf_counter()
            runner()
            best[name] = min(best[name], time.perf_counter() - start)
    for name, seconds in best.items():
        print(f"| {name} | {seconds:.4f} | {seconds / next(iter(best.values())):.2f} |")


def main(program: str) -> None:
    def command(args: str) -> Callable[[], object]:
        return lambda: subprocess.run([program, *args.split()], stdout=subprocess.DEVNULL, check=True)

    assert list(nqueens.solutions(10)) == list(backtrack(10, [])) == with_or_tools(10)
    print("| Call | Seconds | Ratio |\n|---|--:|--:|")
    listers: dict[str, Callable[[], object]] = {
        "`list(solutions(10))`": lambda: list(nqueens.solutions(10)),
        "plain Python backtracking": lambda: list(backtrack(10, [])),
        "OR-Tools CP-SAT": lambda: with_or_tools(10),
    }
    race(listers, 2)
    race({"`array(15)`": lambda: nqueens.array(15), "`list 15 --format plain`": command("15 -f plain")}, 20)
    race({"`count(16)`": lambda: nqueens.count(16), "`count 16`": command("count 16")}, 20)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "target/release/nqueens")
