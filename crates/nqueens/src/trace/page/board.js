// The board with its puzzle, and the shapes that a search draws on it. One unit is one square.

import { element, shape } from "./elements.js";
import { lines, squares } from "./rules.js";
import { label, trace } from "./trace.js";

// Numbers and frames grow with the board, so that they can still be seen.
export const NUMBER_SIZE = Math.max(0.36, trace.size / 26);

// Then only every other column has room for a number, and the counts of open squares take two lines.
export const IS_CROWDED = trace.size > 18;

const corner = ({ row, column }) => ({ x: column - 1, y: row - 1 });
export const tile = (style, square) => shape("rect", { class: style, ...corner(square), width: 1, height: 1 });
export const symbol = (name, style, square) => shape("use", { href: `#${name}`, class: style, ...corner(square) });
export const number = (style, x, y, value) => shape("text", { class: style, x, y: y + 0.36 * NUMBER_SIZE }, value);
export const columnFrame = (style, column) =>
  shape("rect", { class: style, x: column - 1, width: 1, height: trace.size });

export function stroke(style, from, to) {
  const [x1, y1, x2, y2] = [from.column, from.row, to.column, to.row].map((line) => line - 0.5);
  return shape("line", { class: style, x1, y1, x2, y2 });
}

export function strokeAlong(style, diagonal) {
  // It runs from corner to corner. A diagonal of one square lies across a corner of the board.
  const [first, last] = [diagonal[0], diagonal.at(-1)];
  const down = Math.sign(last.row - first.row) || (first.row === first.column ? -1 : 1);
  const beyond = (square, side) => ({ row: square.row + (side * down) / 2, column: square.column + side / 2 });
  return stroke(style, beyond(first, -1), beyond(last, 1));
}

// Draws what no step changes.
export function drawPuzzle({ hasCountsBelow }) {
  const margin = 1.7 * NUMBER_SIZE;
  const below = hasCountsBelow ? margin + (IS_CROWDED ? NUMBER_SIZE : 0) : 0.1;
  const [width, height] = [margin + trace.size + NUMBER_SIZE / 4, margin + trace.size + below];
  element("board").setAttribute("viewBox", `${-margin} ${-margin} ${width} ${height}`);
  element("board").setAttribute("font-size", NUMBER_SIZE);
  element("marks").setAttribute("stroke-width", 0.22 * NUMBER_SIZE);
  const numbered = lines.filter((line) => !IS_CROWDED || label(line) % 2 === 0);
  element("puzzle").replaceChildren(
    ...numbered.map((line) => number("axis", line - 0.5, -margin / 2, label(line))),
    ...numbered.map((line) => number("axis", -margin / 2, line - 0.5, label(line))),
    ...squares.map((square) => tile((trace.size - square.row + square.column) % 2 ? "dark" : "light", square)),
    ...trace.fixed.map((square) => tile("given", square)),
    ...[...trace.blocked, ...trace.banned.flat()].map((square) => tile("closed", square)),
    ...trace.banned.map((diagonal) => strokeAlong("banned", diagonal)),
    ...trace.blocked.map((square) => symbol("cross", "blocked", square)),
  );
}
