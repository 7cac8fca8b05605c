"""Races `nqueens solve` against CaDiCaL and OR-Tools CP-SAT on CSPLib instances, on one thread each.

The folder holds the instances and an `answers.tsv` with the columns file, n, diagonals (or -) and solvable (yes or
no). Needs `cadical` and `pip install . ortools`.
"""

import argparse
import csv
import subprocess
import time
from collections import defaultdict
from pathlib import Path

from ortools.sat.python import cp_model

# Seconds, and whether there is a solution; None if the time ran out.
Result = tuple[float, bool | None]


def timed(command: list[str], verdicts: dict[int, bool], given: str = "") -> Result:
    start = time.perf_counter()
    status = subprocess.run(command, input=given, text=True, capture_output=True).returncode
    return time.perf_counter() - start, verdicts.get(status)


def with_cp_sat(size: int, formula: str, limit: int) -> Result:
    """One Boolean for each open square, which suits CP-SAT better here than a variable for each column."""
    closed = {-int(line.split()[0]) - 1 for line in formula.splitlines() if line[0] == "-" and line.count(" ") == 1}
    model, lines = cp_model.CpModel(), defaultdict(list)
    for row, column in (divmod(square, size) for square in range(size * size) if square not in closed):
        queen = model.new_bool_var("")
        for line in enumerate([row, column, row + column, row - column]):
            lines[line].append(queen)
    for index in range(size):
        model.add_exactly_one(lines[0, index])
        model.add_exactly_one(lines[1, index])
    for queens in lines.values():
        model.add_at_most_one(queens)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, limit
    status = solver.solve(model)
    return solver.wall_time, {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}.get(status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", default="target/release/nqueens")
    parser.add_argument("--limit", type=int, default=10, help="seconds for each instance")
    args = parser.parse_args()
    results: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for row in csv.DictReader((args.folder / "answers.tsv").read_text().splitlines(), delimiter="\t"):
        family = "blocked" if row["diagonals"] == "-" else "diagonals"
        board = [str(args.folder / row["file"]), *(["--diagonals", row["diagonals"]] if family != "blocked" else [])]
        formula = subprocess.check_output([args.program, "cnf", *board], text=True)
        for solver, result in {
            "nqueens": timed([args.program, "solve", *board, "-t1", f"--timeout={args.limit}"], {0: True, 1: False}),
            "CaDiCaL": timed(["cadical", "-t", str(args.limit)], {10: True, 20: False}, formula),
            "CP-SAT": with_cp_sat(int(row["n"]), formula, args.limit),
        }.items():
            assert result[1] in (None, row["solvable"] == "yes"), f"{solver} is wrong on {row['file']}"
            results[family, solver].append(result)
    print("| Family | Solver | Decided | Seconds | Ratio |\n|---|---|--:|--:|--:|")
    for (family, solver), runs in results.items():
        seconds, ours = (sum(run[0] for run in of) for of in (runs, results[family, "nqueens"]))
        decided = sum(run[1] is not None for run in runs)
        print(f"| {family} | {solver} | {decided} of {len(runs)} | {seconds:.2f} | {seconds / ours:.0f} |")


if __name__ == "__main__":
    main()
