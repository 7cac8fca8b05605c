// The lines of the algorithm: which ones a step runs, and how deep the recursion is.

import { lightLines } from "../elements.js";
import { label, trace } from "../trace.js";
import { hasClosedColumn } from "./open.js";
import { CLOSED, looksAhead, PLACE } from "./record.js";

// What `data-lit` calls each kind of step.
const KIND_NAMES = ["start", "try", "attacked", "forbidden", "place", "solution", "back-up", "closed", "chosen"];

// The calls that wait for a deeper one. Each queen makes one, unless looking ahead shows that she closes a column.
function waitingCalls(queens) {
  return queens.length - (looksAhead && queens.length > 0 && hasClosedColumn(queens));
}

// The call that follows the placement of the newest queen, if there is one.
export function callAfter(queens) {
  if (waitingCalls(queens) < queens.length) return null;
  return trace.strategy === "fewest" ? "search()" : `search(${label(queens.length + 1)})`;
}

export function lightAlgorithm({ kind, queens }) {
  const lit = [kind === CLOSED && queens.length === 0 ? "closed-at-start" : KIND_NAMES[kind]];
  // A call is no step of its own, so that the steps are numbered as the lines of the text are.
  const makesCall = kind === PLACE && callAfter(queens) !== null;
  if (makesCall) lit.push("call");
  const waiting = waitingCalls(queens);
  // The lit lines are those of the caller, who has just begun to wait.
  const depth = makesCall ? waiting : waiting + 1;
  const notes = {
    start: trace.strategy === "fewest" ? `depth ${depth}` : `column = ${label(depth)}`,
    call: waiting > 0 ? `${waiting} waiting` : "",
  };
  lightLines(lit, notes);
}
