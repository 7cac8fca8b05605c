// The moves that a board allows.

import { constraintOn, isFixed, isSame, squares } from "../rules.js";
import { changeBy } from "./record.js";

// A square that a fixed queen attacks is permitted: it only costs a pair.
const isPermitted = (square) => !constraintOn(square) || constraintOn(square).queen;

// Each is a square, with the attacking pairs that its column's queen would leave by going there.
export function possibleMoves({ queens, pairs }) {
  const isPossible = (square) => {
    const queen = queens[square.column - 1];
    return isPermitted(square) && !isFixed(queen) && !isSame(queen, square);
  };
  return squares.filter(isPossible).map((square) => ({ ...square, pairs: pairs + changeBy(queens, square) }));
}

export function bestOf(moves) {
  const fewest = Math.min(...moves.map((move) => move.pairs));
  return moves.filter((move) => move.pairs === fewest);
}
