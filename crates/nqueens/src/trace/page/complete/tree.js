// The picture of the search tree, as far as it has been explored.

import { element, shape } from "../elements.js";
import { isFixed } from "../rules.js";
import { kindOf, label, lastStep, squareOf, trace } from "../trace.js";
import { CLOSED, childrenOf, leafAt, leftAt, SOLUTION } from "./record.js";

// Where the columns are filled from the left, a node's depth is its column. Otherwise the node has to name it.
const NAMES_COLUMNS = trace.strategy === "fewest";
const nodeName = ({ row, column }) => (NAMES_COLUMNS ? `${label(row)},${label(column)}` : label(row));

const NODE_HEIGHT = 0.84;
const NODE_WIDTH = !NAMES_COLUMNS ? NODE_HEIGHT : label(trace.size) < 10 ? 1.17 : 1.8;
const LEAF_WIDTH = NODE_WIDTH + 0.16;
const LEVEL_HEIGHT = 1.2;

const LEAVES_IN_VIEW = 2 * Math.round(8 / LEAF_WIDTH);

// A deeper tree shows only the levels around the current node.
const LEVELS_IN_VIEW = Math.min(trace.size, 8);

// The view moves by half its width, so that it stands still for most steps.
function firstLeafInView(step) {
  const half = LEAVES_IN_VIEW / 2;
  const wanted = (Math.floor(leafAt[step] / half) - 1) * half;
  return Math.max(0, Math.min(wanted, leafAt[lastStep] + 1 - LEAVES_IN_VIEW));
}

// It goes down by three levels at a time, for the same reason.
function firstLevelInView(depth) {
  return depth > LEVELS_IN_VIEW ? Math.min(Math.ceil(depth / 3) * 3, trace.size) - LEVELS_IN_VIEW : 0;
}

// The step after a placement tells what came of it.
function outcomeOf(node, step) {
  return (node < step && { [SOLUTION]: "solved", [CLOSED]: "dead" }[kindOf(node + 1)]) || "";
}

// A fixed queen is never taken back, so she has a shape of her own.
function drawNode(node, style, x, y) {
  if (node === 0) return [shape("circle", { class: `node ${style}`, cx: x, cy: y, r: 0.2 })];
  const queen = squareOf(node);
  const box = { x: x - NODE_WIDTH / 2, y: y - NODE_HEIGHT / 2, width: NODE_WIDTH, height: NODE_HEIGHT };
  const outline = isFixed(queen) ? { class: `node given ${style}` } : { class: `node ${style}`, rx: NODE_HEIGHT / 2 };
  return [shape("rect", { ...outline, ...box }), shape("text", { class: style, x, y: y + 0.18 }, nodeName(queen))];
}

export function drawTree({ step, path }) {
  const first = firstLeafInView(step);
  const last = first + LEAVES_IN_VIEW - 1;
  const isInView = (node) => node <= step && leafAt[leftAt[node]] >= first && leafAt[node] <= last;
  // A small tree is centred, and a node stands over the middle of those of its leaves that are in view.
  const shift = Math.max(0, LEAVES_IN_VIEW - leafAt[lastStep] - 1) / 2 + 0.5 - first;
  const middleLeaf = (node) => (Math.max(leafAt[node], first) + Math.min(leafAt[leftAt[node]], last)) / 2;
  const across = (node) => (middleLeaf(node) + shift) * LEAF_WIDTH;
  const styleOf = (node) => (node === 0 || path.includes(node) ? "current" : "");
  const [edges, nodes] = [[], []];
  const visit = (node, y) => {
    const [x, style] = [across(node), outcomeOf(node, step) || styleOf(node)];
    nodes.push(...drawNode(node, style, x, y));
    for (const child of childrenOf(node).filter(isInView)) {
      edges.push(shape("line", { class: styleOf(child), x1: x, y1: y, x2: across(child), y2: y + LEVEL_HEIGHT }));
      visit(child, y + LEVEL_HEIGHT);
    }
  };
  visit(0, 0.5);
  const [top, height] = [LEVEL_HEIGHT * firstLevelInView(path.length), LEVEL_HEIGHT * LEVELS_IN_VIEW + 1];
  element("tree").setAttribute("viewBox", `0 ${top} ${LEAVES_IN_VIEW * LEAF_WIDTH} ${height}`);
  element("tree").replaceChildren(...edges, ...nodes);
}
