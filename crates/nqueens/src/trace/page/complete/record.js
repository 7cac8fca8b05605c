// The record of a complete search. A node of its tree is known by the step that placed its queen, and the root is 0.

import { forEachStep, kindOf, lastStep, squareOf, trace } from "../trace.js";

export const [TRY, ATTACKED, FORBIDDEN, PLACE, SOLUTION, BACK_UP, CLOSED, CHOSEN] = [1, 2, 3, 4, 5, 6, 7, 8];

export const looksAhead = trace.strategy !== "backtracking";

// The node that the search is at, and the number of the newest leaf, from the left.
export const nodeAt = forEachStep();
export const leafAt = forEachStep();
// For a node, the step that takes its queen back, or else the last.
export const leftAt = forEachStep().fill(lastStep);
export const counts = { tries: forEachStep(), placements: forEachStep(), solutions: forEachStep() };
export const solutionSteps = [];

export const parentOf = (node) => nodeAt[node - 1];

// One pass fills those in, so that showing any step costs the same.
function replay() {
  let newestNode = 0;
  for (let step = 1; step <= lastStep; step++) {
    const kind = kindOf(step);
    const node = nodeAt[step - 1];
    nodeAt[step] = node;
    leafAt[step] = leafAt[step - 1];
    if (kind === PLACE) {
      // A first child takes the place of its parent as a leaf.
      if (node !== newestNode) leafAt[step]++;
      nodeAt[step] = step;
      newestNode = step;
    } else if (kind === BACK_UP) {
      leftAt[node] = step;
      nodeAt[step] = parentOf(node);
    } else if (kind === SOLUTION) {
      solutionSteps.push(step);
    }
    counts.tries[step] = counts.tries[step - 1] + (kind === TRY);
    counts.placements[step] = counts.placements[step - 1] + (kind === PLACE);
    counts.solutions[step] = solutionSteps.length;
  }
}

replay();

export function childrenOf(node) {
  const children = [];
  for (let step = node + 1; step <= leftAt[node]; step++) {
    if (kindOf(step) === PLACE) {
      children.push(step);
      step = leftAt[step];
    }
  }
  return children;
}

const pathTo = (node) => (node === 0 ? [] : [...pathTo(parentOf(node)), node]);

// What a step did, and the queens that stand after it, oldest first.
export function momentAt(step) {
  const path = pathTo(nodeAt[step]);
  return { step, kind: kindOf(step), square: squareOf(step), path, queens: path.map(squareOf) };
}
