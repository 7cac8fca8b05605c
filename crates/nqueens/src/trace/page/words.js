// Numbers, squares and the board in words.

import { isFixed } from "./rules.js";
import { label, trace } from "./trace.js";

export const figure = (count) => count.toLocaleString("en");
export const plural = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
export const listOf = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

export const squareName = ({ row, column }) => `row ${label(row)}, column ${label(column)}`;
export const diagonalEnds = (diagonal) => `from ${squareName(diagonal[0])} to ${squareName(diagonal.at(-1))}`;
export const byColumn = (queens) => queens.toSorted((one, other) => one.column - other.column);

// The board, for a screen reader. `more` has a heading and a list for whatever else the search shows on it.
export function describeQueens(queens, more) {
  const parts = {
    "Placed queens": byColumn(queens.filter((queen) => !isFixed(queen))).map(squareName),
    "Fixed queens": trace.fixed.map(squareName),
    "Blocked squares": trace.blocked.map(squareName),
    "Banned diagonals": trace.banned.map(diagonalEnds),
    ...more,
  };
  const present = Object.entries(parts).filter(([, names]) => names.length > 0);
  const sentences = present.map(([heading, names]) => `${heading}: ${names.join("; ")}.`);
  return [`A board of ${trace.size} by ${trace.size}.`, ...sentences].join(" ");
}
