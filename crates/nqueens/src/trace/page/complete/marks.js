// What a step of a complete search draws on the board.

import { columnFrame, IS_CROWDED, NUMBER_SIZE, number, stroke, strokeAlong, symbol, tile } from "../board.js";
import { element } from "../elements.js";
import { attackerOf, constraintOn, isFixed, squares } from "../rules.js";
import { trace } from "../trace.js";
import { emptyColumns, lostSquares, openSquares, squaresRuledOut } from "./open.js";
import { ATTACKED, CHOSEN, CLOSED, FORBIDDEN, looksAhead, SOLUTION, TRY } from "./record.js";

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

export function drawMarks(moment) {
  const placed = moment.queens.filter((queen) => !isFixed(queen));
  element("marks").replaceChildren(
    ...shadeAttacked(moment.queens),
    ...markStep(moment),
    ...(looksAhead ? countOpen(moment) : []),
    ...trace.fixed.map((queen) => symbol("crown", "queen fixed", queen)),
    ...placed.map((queen) => symbol("crown", moment.kind === SOLUTION ? "queen solved" : "queen", queen)),
  );
}
