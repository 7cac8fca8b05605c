// The picture of the search tree, as far as it has been explored. One unit is the room for one leaf.

import { element, shape } from "../elements.js";
import { kindOf, label, lastStep, squareOf, trace } from "../trace.js";
import { CLOSED, childrenOf, leafAt, leftAt, SOLUTION } from "./record.js";

const LEAVES_IN_VIEW = 16;

// Where the columns are filled from the left, a node's depth is its column.
const NAMES_COLUMNS = trace.strategy === "fewest";
const LEVEL_HEIGHT = NAMES_COLUMNS ? 1.7 : 1.2;

// A deeper tree shows only the levels around the current node.
const LEVELS_IN_VIEW = Math.min(trace.size, 12);

// The view moves by half its width, so that it stands still for most steps.
function firstLeafInView(step) {
  const half = LEAVES_IN_VIEW / 2;
  const wanted = (Math.floor(leafAt[step] / half) - 1) * half;
  return Math.max(0, Math.min(wanted, leafAt[lastStep] + 1 - LEAVES_IN_VIEW));
}

function firstLevelInView(depth) {
  const third = LEVELS_IN_VIEW / 3;
  return depth > LEVELS_IN_VIEW ? Math.min(Math.ceil(depth / third) * third, trace.size) - LEVELS_IN_VIEW : 0;
}

// The step after a placement tells what came of it.
function outcomeOf(node, step) {
  return (node < step && { [SOLUTION]: "solved", [CLOSED]: "dead" }[kindOf(node + 1)]) || "";
}

export function drawTree({ step, path }) {
  const first = firstLeafInView(step);
  const last = first + LEAVES_IN_VIEW - 1;
  const isInView = (node) => node <= step && leafAt[leftAt[node]] >= first && leafAt[node] <= last;
  // A small tree is centred, and a node stands over the middle of those of its leaves that are in view.
  const shift = Math.max(0, LEAVES_IN_VIEW - leafAt[lastStep] - 1) / 2 + 0.5 - first;
  const across = (node) => (Math.max(leafAt[node], first) + Math.min(leafAt[leftAt[node]], last)) / 2 + shift;
  const styleOf = (node) => (node === 0 || path.includes(node) ? "current" : "");
  const [edges, nodes] = [[], []];
  const visit = (node, y) => {
    const [x, style] = [across(node), outcomeOf(node, step) || styleOf(node)];
    const children = childrenOf(node).filter(isInView);
    nodes.push(shape("circle", { class: style, cx: x, cy: y, r: node ? 0.42 : 0.2 }));
    if (node) nodes.push(shape("text", { class: style, x, y: y + 0.18 }, label(squareOf(node).row)));
    if (NAMES_COLUMNS && children.length > 0) {
      nodes.push(shape("text", { class: "column", x, y: y + 0.88 }, `col ${label(squareOf(children[0]).column)}`));
    }
    for (const child of children) {
      edges.push(shape("line", { class: styleOf(child), x1: x, y1: y, x2: across(child), y2: y + LEVEL_HEIGHT }));
      visit(child, y + LEVEL_HEIGHT);
    }
  };
  visit(0, 0.5);
  const [top, height] = [LEVEL_HEIGHT * firstLevelInView(path.length), LEVEL_HEIGHT * LEVELS_IN_VIEW + 1];
  element("tree").setAttribute("viewBox", `0 ${top} ${LEAVES_IN_VIEW} ${height}`);
  element("tree").replaceChildren(...edges, ...nodes);
}
