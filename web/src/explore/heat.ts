// A number for each square, as a heat map.

import { type Heat, indexOf } from "../board/picture.ts";
import type { Board } from "../library.ts";
import { freeColumns } from "../squares.ts";
import type { Effort } from "../tally.ts";
import { figure } from "../words.ts";

export interface HeatMap {
  squares: Heat[];
  // The texts for the two ends of the scale.
  least: string;
  most: string;
  // An exact map has none.
  effort: Effort | undefined;
}

// `numbers` are counts of solutions, or with an `effort` their estimated shares.
export function heatMapOf(board: Board, numbers: number[], effort?: Effort): HeatMap {
  const isExact = effort === undefined;
  const text = isExact ? figure : (share: number): string => `${Number((100 * share).toPrecision(2))} %`;
  const spoken = (number: number): string =>
    isExact ? `in ${text(number)} of the solutions` : `in about ${text(number)} of the solutions`;
  // A fixed queen is in every solution. Beside her, all other squares would look alike.
  const fixed = new Set(freeColumns(board) > 0 ? board.queens.map((queen) => indexOf(queen, board.size)) : []);
  const used = numbers.filter((number, index) => number > 0 && !fixed.has(index));
  const [least, most] = [Math.min(...used), Math.max(...used)];
  const levelOf = (number: number): number => (most > least ? Math.min((number - least) / (most - least), 1) : 0.3);
  const squares = numbers.map((number) => ({
    level: number > 0 ? levelOf(number) : null,
    text: text(number),
    spoken: spoken(number),
  }));
  return { squares, least: text(least), most: text(most), effort };
}
