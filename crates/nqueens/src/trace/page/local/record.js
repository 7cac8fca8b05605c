// The record of a local search. A step names the square that a queen goes to, or is kept from going to.

import { attacks, lines } from "../rules.js";
import { forEachStep, kindOf, lastStep, squareOf, trace } from "../trace.js";

// The only other kind of step is a rejected move.
const MOVE = 1;

// Showing a step replays the moves since the last board that was kept.
const STEPS_BETWEEN_BOARDS = 256;
const keptBoards = [];

// After each step: the attacking pairs, the fewest that there have been, and the steps since they last fell.
export const [pairsAt, fewestAt, withoutGainAt] = [forEachStep(), forEachStep(), forEachStep()];

export const pairsAmong = (queens) =>
  queens.flatMap((queen, index) =>
    queens
      .slice(index + 1)
      .filter((other) => attacks(queen, other))
      .map((other) => [queen, other]),
  );

// How many attacking pairs the queen of the square's column would add by going there.
export function changeBy(queens, square) {
  const attackers = (target) => queens.filter((queen) => queen.column !== target.column && attacks(queen, target));
  return attackers(square).length - attackers(queens[square.column - 1]).length;
}

function apply(step, queens) {
  if (kindOf(step) === MOVE) queens[squareOf(step).column - 1] = squareOf(step);
}

function replay() {
  const queens = lines.map((column) => ({ row: trace.run.start[column - 1], column }));
  keptBoards.push([...queens]);
  pairsAt[0] = fewestAt[0] = pairsAmong(queens).length;
  for (let step = 1; step <= lastStep; step++) {
    const change = kindOf(step) === MOVE ? changeBy(queens, squareOf(step)) : 0;
    pairsAt[step] = pairsAt[step - 1] + change;
    fewestAt[step] = Math.min(fewestAt[step - 1], pairsAt[step]);
    withoutGainAt[step] = change < 0 ? 0 : withoutGainAt[step - 1] + 1;
    apply(step, queens);
    if (step % STEPS_BETWEEN_BOARDS === 0) keptBoards.push([...queens]);
  }
}

replay();

function queensAfter(step) {
  const kept = Math.floor(step / STEPS_BETWEEN_BOARDS);
  const queens = [...keptBoards[kept]];
  for (let next = kept * STEPS_BETWEEN_BOARDS + 1; next <= step; next++) apply(next, queens);
  return queens;
}

// Only annealing has one. Before the first step it is that of the first.
export const temperatureAt = (step) => trace.run.temperatures.findLast(([first]) => first <= Math.max(step, 1))?.[1];

// The queens that stand after a step, from the left, and unless it is the start, its move.
export function momentAt(step) {
  const queens = queensAfter(Math.max(step - 1, 0));
  const moment = { step, queens, pairs: pairsAt[step] };
  if (step === 0) return moment;
  const to = squareOf(step);
  const [from, change] = [queens[to.column - 1], changeBy(queens, to)];
  apply(step, queens);
  const chance = change > 0 ? Math.exp(-change / temperatureAt(step)) : 1;
  return { ...moment, move: { from, to, change, chance, isMade: kindOf(step) === MOVE } };
}
