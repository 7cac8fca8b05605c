// A step of a local search in words, for the status line and for a screen reader.

import { isSame } from "../rules.js";
import { label, lastStep, trace } from "../trace.js";
import { describeQueens, plural, squareName } from "../words.js";

export const percent = (chance) => (chance < 0.001 ? "under 0.1 %" : `${(100 * chance).toFixed(1)} %`);

const pairsName = (pairs) => plural(pairs, "attacking pair");

function moveName({ from, to }) {
  return `in column ${label(to.column)} from row ${label(from.row)} to row ${label(to.row)}`;
}

function sentenceFor({ pairs, move }) {
  if (!move)
    return `The queens start on ${trace.run.isStartGiven ? "the given" : "random"} rows, with ${pairsName(pairs)}.`;
  const { from, to, change, chance, isMade } = move;
  if (isSame(from, to)) return `The queen on ${squareName(from)} stays: no row is better for her.`;
  if (!isMade)
    return `Reject the move ${moveName(move)}: it would add ${pairsName(change)}. Its chance was ${percent(chance)}.`;
  const result = `Move ${moveName(move)}. That leaves ${pairsName(pairs)}`;
  if (change > 0) return `${result}, ${change} more. Its chance was ${percent(chance)}.`;
  return `${result}, ${change < 0 ? `${-change} fewer` : "as before"}.`;
}

function ending({ queens }) {
  if (trace.ending === "solved") return `That is a solution: [${queens.map((queen) => label(queen.row)).join(", ")}].`;
  return trace.ending === "stuck" ? `Stuck: ${trace.run.whyStuck}.` : "The trace is cut off here.";
}

export function describeStep(moment) {
  if (moment.step === lastStep) return `${sentenceFor(moment)} ${ending(moment)}`;
  return `${sentenceFor(moment)}${moment.step === 0 ? " Press Play or Step." : ""}`;
}

export function describeBoard({ queens }, { attackingPairs, bestMoves }) {
  const pairName = (pair) => `columns ${pair.map((queen) => label(queen.column)).join(" and ")}`;
  return describeQueens(queens, {
    "Attacking pairs": attackingPairs.map(pairName),
    [`The best moves, which leave ${bestMoves[0]?.pairs}`]: bestMoves.map((move) => `to ${squareName(move)}`),
  });
}
