// Plays a recorded search. Step 0 is the empty board, and step i is the state after the i-th recorded one.

const [START, TRY, ATTACKED, FORBIDDEN, PLACE, SOLUTION, BACK_UP] = [0, 1, 2, 3, 4, 5, 6];

// How many leaves of the tree are in view.
const TREE_WIDTH = 20;

const element = (id) => document.getElementById(id);
const trace = JSON.parse(element("trace").textContent);
const lastStep = trace.steps.length / 3;
const lines = Array.from({ length: trace.size }, (_, index) => index + 1);
const label = (line) => line - 1 + trace.base;

function recorded(step) {
  const [kind, row, attacker] = step === 0 ? [START] : trace.steps.slice(3 * step - 3, 3 * step);
  return { kind, row, attacker };
}

// One pass builds the tree and the running counts, so that showing any step costs the same.
function replay() {
  const root = { children: [], column: 0, placedAt: 0, firstLeaf: 0 };
  const [nodes, solutions] = [[root], []];
  const counts = { tries: [0], placements: [0], solutions: [0] };
  let [node, leaf] = [root, 0];
  for (let step = 1; step <= lastStep; step++) {
    const { kind, row } = recorded(step);
    if (kind === PLACE) {
      leaf += node.children.length > 0;
      node = { parent: node, children: [], row, column: node.column + 1, placedAt: step, firstLeaf: leaf };
      node.parent.children.push(node);
    } else if (kind === BACK_UP) {
      node.lastLeaf = leaf;
      node = node.parent;
    } else if (kind === SOLUTION) {
      node.solvedAt = step;
      solutions.push(step);
    }
    nodes.push(node);
    counts.tries.push(counts.tries[step - 1] + (kind === TRY));
    counts.placements.push(counts.placements[step - 1] + (kind === PLACE));
    counts.solutions.push(solutions.length);
  }
  for (; node; node = node.parent) node.lastLeaf = leaf;
  return { root, nodes, counts, solutions };
}

const search = replay();

function pathTo(node) {
  return node.parent ? [...pathTo(node.parent), node] : [];
}

function shape(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

function drawBoard({ kind, row, attacker }, queens) {
  const tile = (style, row, column) => shape("rect", { class: style, x: column - 1, y: row - 1, width: 1, height: 1 });
  const crown = (style, row, column) =>
    shape("path", { class: style, d: trace.queen, transform: `translate(${column - 1} ${row - 1}) scale(.01)` });
  const isAttacked = (row, column) =>
    queens.some((queen) => [0, column - queen.column].includes(Math.abs(row - queen.row)));
  const column = queens.length + (kind === PLACE ? 0 : 1);
  const squares = lines.flatMap((row) => lines.map((column) => [row, column]));
  const shapes = [
    ...lines.map((line) => shape("text", { x: line - 0.5, y: -0.2 }, label(line))),
    ...lines.map((line) => shape("text", { x: -0.35, y: line - 0.37 }, label(line))),
    ...squares.map(([row, column]) => tile((trace.size - row + column) % 2 ? "dark" : "light", row, column)),
    ...trace.fixed.map((square) => tile("given", ...square)),
    ...trace.closed.map((square) => tile("closed", ...square)),
    ...squares.filter((at) => at[1] > queens.length && isAttacked(...at)).map((at) => tile("attacked", ...at)),
  ];
  if (kind === ATTACKED) {
    const [x1, y1] = [attacker - 0.5, queens[attacker - 1].row - 0.5];
    shapes.push(shape("line", { class: "refusal", x1, y1, x2: column - 0.5, y2: row - 0.5 }));
  }
  if (row) shapes.push(tile(kind === ATTACKED || kind === FORBIDDEN ? "refusal" : "cursor", row, column));
  if (kind === TRY) shapes.push(crown("ghost", row, column));
  shapes.push(...queens.map((queen) => crown(kind === SOLUTION ? "queen solved" : "queen", queen.row, queen.column)));
  element("board").replaceChildren(...shapes);
  element("board").setAttribute("aria-label", `Queens on the rows ${queens.map((queen) => label(queen.row))}`);
}

// Draws what has been explored of a window of leaves. A node stands over the middle of its leaves in the window.
function drawTree(step, path) {
  const here = search.nodes[step];
  const newest = (node) => {
    const child = node.children.findLast((child) => child.placedAt <= step);
    return child ? newest(child) : node;
  };
  const [leaves, half] = [search.root.lastLeaf + 1, TREE_WIDTH / 2];
  const first = Math.max(0, Math.min((Math.floor(newest(here).firstLeaf / half) - 1) * half, leaves - TREE_WIDTH));
  const last = first + TREE_WIDTH - 1;
  const margin = Math.max(0, TREE_WIDTH - leaves) / 2 + 0.5 - first;
  const centre = (node) => [
    (Math.max(node.firstLeaf, first) + Math.min(node.lastLeaf, last)) / 2 + margin,
    1.2 * node.column + 0.5,
  ];
  const [edges, circles] = [[], []];
  const visit = (node) => {
    const [x, y] = centre(node);
    const style = node === search.root || path.includes(node) ? "current" : "";
    const marked = node.solvedAt <= step ? "solved" : style;
    if (node.parent) {
      const [x1, y1] = centre(node.parent);
      edges.push(shape("line", { class: style, x1, y1, x2: x, y2: y }));
    }
    circles.push(shape("circle", { class: marked, cx: x, cy: y, r: node.parent ? 0.42 : 0.2 }));
    circles.push(shape("text", { class: marked, x, y: y + 0.18 }, node.parent ? label(node.row) : ""));
    for (const child of node.children) {
      if (child.placedAt <= step && child.lastLeaf >= first && child.firstLeaf <= last) visit(child);
    }
  };
  visit(search.root);
  element("tree").replaceChildren(...edges, ...circles);
}

function describe(step, { kind, row, attacker }, queens) {
  const name = (row, column) => `row ${label(row)}, column ${label(column)}`;
  const square = name(row, queens.length + 1);
  const words = {
    [START]: () => "The board is empty. Press Play or Step.",
    [TRY]: () => `Try ${square}.`,
    [ATTACKED]: () => `Refuse ${square}: the queen on ${name(queens[attacker - 1].row, attacker)} attacks it.`,
    [FORBIDDEN]: () => `Refuse ${square}: the puzzle rules it out.`,
    [PLACE]: () => `Place a queen on ${name(row, queens.length)}.`,
    [SOLUTION]: () => `Solution ${search.counts.solutions[step]}: ${queens.map((queen) => label(queen.row)).join(" ")}`,
    [BACK_UP]: () => `Back up: take the queen off ${square}.`,
  };
  const ending = trace.cut ? " The trace is cut off here." : " The search is over.";
  return words[kind]() + (step === lastStep ? ending : "");
}

let current = 0;

function show(wanted) {
  current = Math.max(0, Math.min(wanted, lastStep));
  const [step, queens] = [recorded(current), pathTo(search.nodes[current])];
  drawBoard(step, queens);
  drawTree(current, queens);
  element("status").textContent = describe(current, step, queens);
  element("scrubber").value = current;
  element("steps").textContent = `${current.toLocaleString("en")} of ${lastStep.toLocaleString("en")}`;
  for (const [id, values] of Object.entries(search.counts)) {
    element(id).textContent = values[current].toLocaleString("en");
  }
  for (const line of element("code").children) line.ariaCurrent = line.dataset.kind === String(step.kind);
}

// The pending animation frame, while the search plays.
let frame = null;
const stepsPerSecond = () => 2 ** element("speed").valueAsNumber;

function setPlaying(playing) {
  cancelAnimationFrame(frame);
  frame = null;
  element("play").textContent = playing ? "Pause" : "Play";
  // A screen reader could not keep up.
  element("status").ariaLive = playing ? "off" : "polite";
  if (!playing) return;
  if (current === lastStep) show(0);
  let [before, due] = [performance.now(), 1];
  const advance = (now) => {
    // A hidden tab gets no frames, and should not catch up afterwards.
    due += (Math.min(Math.max(now - before, 0), 250) / 1000) * stepsPerSecond();
    before = now;
    if (due >= 1) show(current + Math.floor(due));
    due %= 1;
    if (current === lastStep) setPlaying(false);
    else frame = requestAnimationFrame(advance);
  };
  frame = requestAnimationFrame(advance);
}

function goTo(step) {
  setPlaying(false);
  show(step);
}

function changeSpeed(change) {
  element("speed").valueAsNumber += change;
  element("speed-text").textContent = `${stepsPerSecond().toLocaleString("en")} steps/s`;
}

const keys = {
  " ": () => setPlaying(frame === null),
  arrowleft: () => goTo(current - 1),
  arrowright: () => goTo(current + 1),
  n: () => goTo(search.solutions.find((step) => step > current) ?? lastStep),
  p: () => goTo(search.solutions.findLast((step) => step < current) ?? 0),
  home: () => goTo(0),
  end: () => goTo(lastStep),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  // A focused control keeps its own keys.
  const isTaken = event.target.matches(key === " " ? "button" : "input") && (key === " " || key.length > 1);
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
  event.preventDefault();
  keys[key]();
});

for (const [id, key] of Object.entries({ back: "arrowleft", play: " ", forward: "arrowright", "next-solution": "n" })) {
  element(id).addEventListener("click", keys[key]);
}
element("scrubber").addEventListener("input", (event) => goTo(event.target.valueAsNumber));
element("speed").addEventListener("input", () => changeSpeed(0));

element("size").textContent = trace.size;
element("cut").hidden = !trace.cut;
element("scrubber").max = lastStep;
element("code").querySelector(`[data-kind="${FORBIDDEN}"]`).hidden = trace.fixed.length + trace.closed.length === 0;
element("board").setAttribute("viewBox", `-0.7 -0.7 ${trace.size + 0.8} ${trace.size + 0.8}`);
element("tree").setAttribute("viewBox", `0 0 ${TREE_WIDTH} ${1.2 * trace.size + 1}`);
changeSpeed(0);
show(0);
