// The picture of the board. One unit is one square.

import { element, shape } from "./elements.js";
import { ATTACKED, CHOSEN, CLOSED, FORBIDDEN, label, looksAhead, SOLUTION, TRY, trace } from "./record.js";
import {
  attackerOf,
  constraintOn,
  emptyColumns,
  isFixed,
  lines,
  lostSquares,
  openSquares,
  squares,
  squaresRuledOut,
} from "./rules.js";

// Numbers and frames grow with the board, so that they can still be seen.
const NUMBER_SIZE = Math.max(0.36, trace.size / 26);

// Then only every other column has room for a number, and the counts of open squares take two lines.
const IS_CROWDED = trace.size > 18;

const corner = ({ row, column }) => ({ x: column - 1, y: row - 1 });
const tile = (style, square) => shape("rect", { class: style, ...corner(square), width: 1, height: 1 });
const symbol = (name, style, square) => shape("use", { href: `#${name}`, class: style, ...corner(square) });
const number = (style, x, y, value) => shape("text", { class: style, x, y: y + 0.36 * NUMBER_SIZE }, value);
const columnFrame = (style, column) => shape("rect", { class: style, x: column - 1, width: 1, height: trace.size });

function stroke(style, from, to) {
  const [x1, y1, x2, y2] = [from.column, from.row, to.column, to.row].map((line) => line - 0.5);
  return shape("line", { class: style, x1, y1, x2, y2 });
}

function strokeAlong(style, diagonal) {
  // It runs from corner to corner. A diagonal of one square lies across a corner of the board.
  const [first, last] = [diagonal[0], diagonal.at(-1)];
  const down = Math.sign(last.row - first.row) || (first.row === first.column ? -1 : 1);
  const beyond = (square, side) => ({ row: square.row + (side * down) / 2, column: square.column + side / 2 });
  return stroke(style, beyond(first, -1), beyond(last, 1));
}

// Draws what no step changes.
export function drawPuzzle() {
  const margin = 1.7 * NUMBER_SIZE;
  const below = looksAhead ? margin + (IS_CROWDED ? NUMBER_SIZE : 0) : 0.1;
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

function shadeAttacked(queens) {
  const empty = emptyColumns(queens);
  const isAttacked = (square) => {
    const constraint = constraintOn(square);
    return constraint ? constraint.queen : attackerOf(square, queens);
  };
  const shaded = squares.filter((square) => empty.includes(square.column) && !isFixed(square) && isAttacked(square));
  return shaded.map((square) => tile("attacked", square));
}

function markConstraint(square) {
  const { queen, diagonal } = constraintOn(square);
  if (queen) return stroke("refusal", queen, square);
  return diagonal ? strokeAlong("refusal", diagonal) : symbol("cross", "refusal", square);
}

// What the step is about, and its reason.
function markStep({ kind, square, queens }) {
  switch (kind) {
    case TRY:
      return [tile("cursor", square), symbol("crown", "ghost", square)];
    case ATTACKED:
      return [tile("refusal", square), stroke("refusal", attackerOf(square, queens), square)];
    case FORBIDDEN:
      return [tile("refusal", square), markConstraint(square)];
    case CLOSED: {
      const reasons =
        queens.length === 0
          ? squaresRuledOut(square.column).map(markConstraint)
          : lostSquares(square.column, queens).map((lost) => stroke("refusal", queens.at(-1), lost));
      return [columnFrame("refusal", square.column), ...reasons];
    }
    case CHOSEN:
      return [columnFrame("cursor", square.column)];
    default:
      return square.row ? [tile("cursor", square)] : [];
  }
}

function countOpen({ kind, square, queens }) {
  return emptyColumns(queens).map((column) => {
    const open = openSquares(column, queens).length;
    const style = open === 0 ? "none" : kind === CHOSEN && column === square.column ? "fewest" : "some";
    const line = IS_CROWDED && column % 2 === 0 ? 1 : 0;
    return number(`open ${style}`, column - 0.5, trace.size + (0.85 + line) * NUMBER_SIZE, open);
  });
}

export function drawBoard(moment) {
  const placed = moment.queens.filter((queen) => !isFixed(queen));
  element("marks").replaceChildren(
    ...shadeAttacked(moment.queens),
    ...markStep(moment),
    ...(looksAhead ? countOpen(moment) : []),
    ...trace.fixed.map((queen) => symbol("crown", "queen fixed", queen)),
    ...placed.map((queen) => symbol("crown", moment.kind === SOLUTION ? "queen solved" : "queen", queen)),
  );
}
