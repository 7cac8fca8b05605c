// How many solutions a board has: exactly where that is quick, and else about.

import { boardArguments, command } from "./command.ts";
import type { Board, Estimate } from "./library.ts";
import { freeColumns } from "./squares.ts";
import type { Task } from "./task.ts";
import { plural, withPowerOfTen } from "./words.ts";

// So many columns are counted in a moment.
const ALWAYS_COUNTED = 16;

// A wider board with fewer solutions than 10 to this power is tight, and as quick to count.
const FEW_SOLUTIONS_LOG10 = 6;

// The standard error of an estimate, and how long it may take to get there.
export interface Effort {
  percent: number;
  seconds: number;
}

const ROUGH: Effort = { percent: 5, seconds: 2 };

export type Tally = { count: bigint; seconds: number } | { estimate: Estimate; effort: Effort };

// Several buttons ask about the same board.
const tallies = new WeakMap<Board, Tally>();

export async function tallyOf(board: Board, task: Task): Promise<Tally> {
  const tally = tallies.get(board) ?? (await countOrEstimate(board, task));
  tallies.set(board, tally);
  return tally;
}

async function countOrEstimate(board: Board, task: Task): Promise<Tally> {
  if (freeColumns(board) <= ALWAYS_COUNTED) return countOf(board, task);
  const rough = await estimateOf(board, ROUGH, task);
  // A puzzle with one solution ends here and is counted at once, but so do boards that nobody can count.
  if (!rough) return countOf(board, task, "Too rare to estimate. Counting, which may take very long");
  return rough.estimate.log10 < FEW_SOLUTIONS_LOG10 ? countOf(board, task) : rough;
}

export async function countOf(board: Board, task: Task, label = "Counting"): Promise<Tally> {
  const start = performance.now();
  const count = await task.call(label, "count", board);
  return { count, seconds: (performance.now() - start) / 1000 };
}

// There is none if the solutions are too rare.
export async function estimateOf(
  board: Board,
  effort: Effort,
  task: Task,
): Promise<{ estimate: Estimate; effort: Effort } | undefined> {
  const estimate = await task.call("Estimating", "estimate", board, effort.percent, effort.seconds);
  return estimate && { estimate, effort };
}

// The number and its error stay on one line.
export const describeTally = (tally: Tally): string =>
  "count" in tally
    ? plural(tally.count, "solution")
    : `About ${withPowerOfTen(tally.estimate.text).replaceAll(" ", "\u00a0")} solutions`;

export const effortOf = (tally: Tally | undefined): Effort | undefined =>
  tally && "effort" in tally ? tally.effort : undefined;

// Without an `effort`, the count is exact.
export const countCommand = (board: Board, effort: Effort | undefined): string =>
  command("count", boardArguments(board), effort !== undefined && `--approximate --error ${effort.percent} --seed 0`);
