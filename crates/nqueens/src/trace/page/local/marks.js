// What a step of a local search draws on the board.

import { columnFrame, symbol, tile } from "../board.js";
import { element, shape } from "../elements.js";
import { isFixed, isSame } from "../rules.js";
import { trace } from "../trace.js";

const centre = ({ row, column }) => ({ x: column - 0.5, y: row - 0.5 });

// It bends round any queen that stands between the two, so that three queens in a line show three pairs.
function attackLine([left, right], queens) {
  const [from, to] = [centre(left), centre(right)];
  const slope = (to.y - from.y) / (to.x - from.x);
  const isOnLine = (queen) => queen.row - left.row === slope * (queen.column - left.column);
  const bend = 0.6 * Math.sqrt(queens.slice(left.column, right.column - 1).filter(isOnLine).length);
  const middle = { x: (from.x + to.x) / 2 + bend * slope, y: (from.y + to.y) / 2 - bend };
  return shape("path", { class: "attack", d: `M${from.x} ${from.y}Q${middle.x} ${middle.y} ${to.x} ${to.y}` });
}

// It keeps to the side of the column, clear of the numbers, and ends at the edge of the square.
function arrow(style, from, to) {
  const down = Math.sign(to.row - from.row);
  const [x, tail, tip] = [from.column - 0.18, centre(from).y, centre(to).y - 0.45 * down];
  const head = `m-.1 ${-0.2 * down}l.1 ${0.2 * down}l.1 ${-0.2 * down}`;
  return shape("path", { class: `arrow ${style}`, d: `M${x} ${tail}V${tip}${head}` });
}

function markMove({ from, to, isMade }) {
  const style = isMade ? "cursor" : "refusal";
  // Min-conflicts has looked at the whole column.
  const frame = trace.strategy === "min-conflicts" ? columnFrame(style, to.column) : tile(style, to);
  return isSame(from, to) ? [frame] : [frame, arrow(style, from, to)];
}

function pairsLeft(move, pairsNow) {
  const { x, y } = centre(move);
  return shape("text", { class: move.pairs < pairsNow ? "left fewer" : "left", x, y: y + 0.15 }, move.pairs);
}

export function drawMarks({ queens, pairs, move }, { attackingPairs, moves, bestMoves }) {
  const styleOf = (queen) => (isFixed(queen) ? "queen fixed" : pairs === 0 ? "queen solved" : "queen");
  element("marks").replaceChildren(
    ...(trace.strategy === "hill-climbing" ? bestMoves.map((best) => tile("best", best)) : []),
    ...attackingPairs.map((pair) => attackLine(pair, queens)),
    ...moves.map((possible) => pairsLeft(possible, pairs)),
    ...(move ? markMove(move) : []),
    ...queens.map((queen) => symbol("crown", styleOf(queen), queen)),
  );
}
