// Which queens attack which squares, and what the puzzle rules out.

import { trace } from "./trace.js";

export const lines = Array.from({ length: trace.size }, (_, index) => index + 1);
export const squares = lines.flatMap((column) => lines.map((row) => ({ row, column })));

export const isSame = (one, other) => one.row === other.row && one.column === other.column;
const isAmong = (list, square) => list.some((other) => isSame(other, square));
export const isFixed = (square) => isAmong(trace.fixed, square);

export function attacks(queen, square) {
  const [rows, columns] = [Math.abs(queen.row - square.row), Math.abs(queen.column - square.column)];
  return !isSame(queen, square) && (rows === 0 || columns === 0 || rows === columns);
}

export const attackerOf = (square, queens) => queens.find((queen) => attacks(queen, square));

function findConstraint(square) {
  if (isAmong(trace.blocked, square)) return { isBlocked: true };
  const diagonal = trace.banned.find((diagonal) => isAmong(diagonal, square));
  if (diagonal) return { diagonal };
  const queen = attackerOf(square, trace.fixed);
  return queen && { queen };
}

const constraints = squares.map(findConstraint);

// What in the puzzle rules the square out, if anything: that it `isBlocked`, a banned `diagonal`, or a fixed `queen`.
export const constraintOn = ({ row, column }) => constraints[(column - 1) * trace.size + row - 1];
