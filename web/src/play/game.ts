// A game is the list of its turns, so undoing one is leaving it out.

import type { Board, Change, Piece, Position, Square } from "../library.ts";
import { isAmong, squareText } from "../squares.ts";

// What one press of a square or a button has done.
export type Turn = Change[];

// The puzzle may have been edited during the game. Its clues then cover the player's pieces.
export function positionAfter(turns: Turn[], board: Board): Position {
  const lastChanges = new Map<string, Change>();
  for (const change of turns.flat()) {
    // A hint depends on the order of the pieces, so the square moves to the end.
    lastChanges.delete(squareText(change.square));
    lastChanges.set(squareText(change.square), change);
  }
  for (const clue of [...board.queens, ...board.blocked]) lastChanges.delete(squareText(clue));
  const squaresWith = (wanted: Piece): Square[] =>
    [...lastChanges.values()].filter(({ piece }) => piece === wanted).map(({ square }) => square);
  return { queens: squaresWith("queen"), marks: squaresWith("mark") };
}

// Puts the piece on the square, or takes it off if it is there.
export function toggle(piece: Piece, square: Square, position: Position): Change {
  const isThere = isAmong(square, piece === "queen" ? position.queens : position.marks);
  return { square, piece: isThere ? null : piece };
}

export const clearing = ({ queens, marks }: Position): Turn =>
  [...queens, ...marks].map((square) => ({ square, piece: null }));
