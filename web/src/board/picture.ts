// What a board shows, and how a screen reader says it.

import type { BoardLine, Square } from "../library.ts";

// A "given" queen belongs to the puzzle, and a "shown" one to a solution that the user is only looking at.
export type QueenKind = "given" | "placed" | "shown" | "solved";

export interface Queen {
  square: Square;
  kind: QueenKind;
}

// One square of a heat map. `level` goes from 0 to 1, and is `null` where no solution has a queen.
export interface Heat {
  level: number | null;
  text: string;
  spoken: string;
}

export interface Picture {
  size: number;
  // What its rows and columns are shown to count from. The default is 1.
  base?: number;
  queens: Queen[];
  blocked?: Square[];
  marks?: Square[];
  attacked?: Square[];
  clashes?: [Square, Square][];
  // The squares and the line that a hint or a fault is about.
  pointedAt?: Square[];
  line?: BoardLine | null;
  // Row by row.
  heat?: Heat[];
}

export const queensOfKind = (kind: QueenKind, squares: Square[]): Queen[] =>
  squares.map((square) => ({ square, kind }));

export const indexOf = ({ row, column }: Square, size: number): number => (row - 1) * size + column - 1;

export const squareAt = (index: number, size: number): Square => ({
  row: Math.floor(index / size) + 1,
  column: (index % size) + 1,
});

const QUEEN_NAMES = { given: "fixed queen", placed: "queen", shown: "queen of the solution", solved: "queen" };

// What is on each square, row by row.
export function contentsOf(picture: Picture): string[][] {
  const contents = Array.from({ length: picture.size ** 2 }, (): string[] => []);
  const note = (squares: Square[] | undefined, word: string): void => {
    for (const square of squares ?? []) contents[indexOf(square, picture.size)]?.push(word);
  };
  for (const { square, kind } of picture.queens) note([square], QUEEN_NAMES[kind]);
  note(picture.blocked, "blocked");
  note(picture.marks, "marked");
  note(picture.attacked, "attacked");
  return contents;
}
