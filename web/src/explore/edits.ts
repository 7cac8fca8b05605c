// Changing the clues of a puzzle, a square at a time.

import type { Board, Square } from "../library.ts";
import { isAmong, without } from "../squares.ts";

// The two lists of a board.
const CLUES = ["queens", "blocked"] as const;
export type Clue = (typeof CLUES)[number];

// A square, and what it had before it was changed.
export interface Edit {
  square: Square;
  before: Clue | undefined;
}

export const clueOn = (board: Board, square: Square): Clue | undefined =>
  CLUES.find((clue) => isAmong(square, board[clue]));

// Without a `clue`, the square is emptied.
export function withClue(board: Board, square: Square, clue: Clue | undefined): Board {
  const edited = { ...board, queens: without(board.queens, square), blocked: without(board.blocked, square) };
  if (clue) edited[clue].push(square);
  return edited;
}
