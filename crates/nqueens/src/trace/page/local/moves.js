// The attacks on a board, and the moves that it allows.

import { constraintOn, isFixed, isSame, squares } from "../rules.js";
import { changeBy, pairsAmong } from "./record.js";

// A square that a fixed queen attacks is permitted: it only costs a pair.
const isPermitted = (square) => !constraintOn(square) || constraintOn(square).queen;

// Each is a square, with the attacking pairs that its column's queen would leave by going there.
function possibleMoves({ queens, pairs }) {
  const isPossible = (square) => {
    const queen = queens[square.column - 1];
    return isPermitted(square) && !isFixed(queen) && !isSame(queen, square);
  };
  return squares.filter(isPossible).map((square) => ({ ...square, pairs: pairs + changeBy(queens, square) }));
}

function bestOf(moves) {
  const fewest = Math.min(...moves.map((move) => move.pairs));
  return moves.filter((move) => move.pairs === fewest);
}

// Both the picture and the words need these. A solution has no need of moves.
export function surveyOf(moment) {
  const moves = moment.pairs > 0 ? possibleMoves(moment) : [];
  return { attackingPairs: pairsAmong(moment.queens), moves, bestMoves: bestOf(moves) };
}
