// A step of a complete search in words, for the status line and for a screen reader.

import { attackerOf, constraintOn, isFixed } from "../rules.js";
import { label, lastStep, START, trace } from "../trace.js";
import { byColumn, describeQueens, diagonalEnds, figure, listOf, plural, squareName } from "../words.js";
import { callAfter } from "./algorithm.js";
import { emptyColumns, lostSquares, openSquares, squaresRuledOut } from "./open.js";
import {
  ATTACKED,
  BACK_UP,
  CHOSEN,
  CLOSED,
  counts,
  FORBIDDEN,
  looksAhead,
  PLACE,
  SOLUTION,
  solutionSteps,
  TRY,
} from "./record.js";

const queenName = (queen) => `the ${isFixed(queen) ? "fixed queen" : "queen"} on ${squareName(queen)}`;

function opening() {
  const kinds = { "fixed queen": trace.fixed, "blocked square": trace.blocked, "banned diagonal": trace.banned };
  const present = Object.entries(kinds).filter(([, list]) => list.length > 0);
  if (present.length === 0) return "The board is empty.";
  return `The puzzle has ${listOf(present.map(([noun, list]) => plural(list.length, noun)))}.`;
}

function ending() {
  const found = solutionSteps.length;
  if (trace.ending === "first-solution") return "The search stops at its first solution.";
  if (trace.ending === "cut")
    return `The trace is cut off here, with ${found ? plural(found, "solution") : "no solution"} so far.`;
  return `The search is over: ${found ? `it found ${plural(found, "solution")}` : "there is no solution"}.`;
}

function whyForbidden(square) {
  const { queen, diagonal } = constraintOn(square);
  if (queen?.column === square.column) return `this column has its fixed queen on row ${label(queen.row)}`;
  if (queen) return `${queenName(queen)} attacks it`;
  return diagonal ? `it is on the banned diagonal ${diagonalEnds(diagonal)}` : "it is blocked";
}

function whyClosedByPuzzle(column) {
  const squares = squaresRuledOut(column);
  if (isFixed(squares[0]))
    return `its fixed queen cannot stand on row ${label(squares[0].row)}, as ${whyForbidden(squares[0])}`;
  const attackers = new Set(squares.map((square) => constraintOn(square).queen).filter(Boolean));
  const reasons = {
    isBlocked: "blocked",
    diagonal: "on a banned diagonal",
    queen: `attacked by ${attackers.size === 1 ? queenName(...attackers) : "fixed queens"}`,
  };
  const clauses = Object.entries(reasons).map(([constraint, reason]) => {
    const rows = squares.filter((square) => constraintOn(square)[constraint]).map((square) => label(square.row));
    return rows.length > 0 && `${rows.length > 1 ? `rows ${listOf(rows)} are` : `row ${rows[0]} is`} ${reason}`;
  });
  return clauses.filter(Boolean).join("; ");
}

function whyClosed(column, queens) {
  if (queens.length === 0) return whyClosedByPuzzle(column);
  const rows = lostSquares(column, queens).map((square) => label(square.row));
  return `the new queen attacks its last open ${rows.length > 1 ? "squares, on rows" : "square, on row"} ${listOf(rows)}`;
}

function whyChosen(column, queens) {
  const fewest = openSquares(column, queens).length;
  const equals = emptyColumns(queens).filter((other) => openSquares(other, queens).length === fewest);
  return `${equals.length > 1 ? "it is the leftmost with" : "it has"} the fewest open squares (${fewest})`;
}

function sentenceFor({ step, kind, square, queens }) {
  switch (kind) {
    case START:
      return `${opening()}${lastStep > 0 ? " Press Play or Step." : ""}`;
    case TRY:
      return `Try ${squareName(square)}.`;
    case ATTACKED:
      return `Refuse ${squareName(square)}: ${queenName(attackerOf(square, queens))} attacks it.`;
    case FORBIDDEN:
      return `Refuse ${squareName(square)}: ${whyForbidden(square)}.`;
    case PLACE: {
      const call = callAfter(queens);
      const deed = isFixed(square) ? `Keep ${queenName(square)}` : `Place a queen on ${squareName(square)}`;
      return call ? `${deed}, and call ${call}.` : `${deed}.`;
    }
    case SOLUTION: {
      const rows = byColumn(queens).map((queen) => label(queen.row));
      const total = `${trace.ending === "done" ? "" : "at least "}${figure(solutionSteps.length)}`;
      return `Solution ${figure(counts.solutions[step])} of ${total}: [${rows.join(", ")}].`;
    }
    case BACK_UP:
      if (isFixed(square)) return `Back up past ${queenName(square)}. She stays.`;
      return `Back up: take the queen off ${squareName(square)}.`;
    case CLOSED:
      return `Column ${label(square.column)} is closed: ${whyClosed(square.column, queens)}.`;
    case CHOSEN:
      return `Choose column ${label(square.column)}: ${whyChosen(square.column, queens)}.`;
  }
}

export function describeStep(moment) {
  return moment.step === lastStep ? `${sentenceFor(moment)} ${ending()}` : sentenceFor(moment);
}

export function describeBoard({ queens }) {
  const openCount = (column) => `${openSquares(column, queens).length} in column ${label(column)}`;
  return describeQueens(queens, { "Open squares": looksAhead ? emptyColumns(queens).map(openCount) : [] });
}
