// Squares and boards as plain values. What attacks what is for the library to say.

import type { Board, Square } from "./library.ts";

export const emptyBoard = (size: number): Board => ({ size, queens: [], blocked: [] });

export const isSame = (first: Square, second: Square): boolean =>
  first.row === second.row && first.column === second.column;

export const isAmong = (square: Square, squares: Square[]): boolean => squares.some((other) => isSame(square, other));

export const without = (squares: Square[], square: Square): Square[] =>
  squares.filter((other) => !isSame(square, other));

export const queensOf = (rows: number[]): Square[] => rows.map((row, before) => ({ row, column: before + 1 }));

export const withQueens = (board: Board, queens: Square[]): Board => ({
  ...board,
  queens: [...board.queens, ...queens],
});

export const freeColumns = (board: Board): number => board.size - board.queens.length;

// As the command reads it, and a link.
export const squareText = ({ row, column }: Square): string => `${row},${column}`;

// The numbers that a square has for somebody who counts from `base`.
export const inBase = ({ row, column }: Square, base: number): Square => ({
  row: row - 1 + base,
  column: column - 1 + base,
});
