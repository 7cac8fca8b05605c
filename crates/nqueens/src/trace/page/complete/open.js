// Which squares are open for the next queen.

import { attackerOf, constraintOn, lines } from "../rules.js";
import { trace } from "../trace.js";

export const emptyColumns = (queens) => lines.filter((column) => queens.every((queen) => queen.column !== column));

export function openSquares(column, queens) {
  const isOpen = (square) => !constraintOn(square) && !attackerOf(square, queens);
  return lines.map((row) => ({ row, column })).filter(isOpen);
}

// What the column had open before the newest queen came.
export const lostSquares = (column, queens) => openSquares(column, queens.slice(0, -1));

// The squares that explain why the puzzle closes a column. If it has a fixed queen, only hers matters.
export function squaresRuledOut(column) {
  const fixed = trace.fixed.find((queen) => queen.column === column);
  return fixed ? [fixed] : lines.map((row) => ({ row, column }));
}

export const hasClosedColumn = (queens) =>
  emptyColumns(queens).some((column) => openSquares(column, queens).length === 0);
