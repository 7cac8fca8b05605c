// The Explore tab: editing the board, while its count and its heat map follow.

import { HEAT_RAMP } from "../board/colours.ts";
import { queensOfKind } from "../board/picture.ts";
import { BoardView } from "../board/view.ts";
import { commandBox } from "../command.ts";
import { element, enableIf, input, onPress, onUndo, showIf, write } from "../elements.ts";
import { attacksOn, type Board, type Square } from "../library.ts";
import { freeColumns, isAmong, queensOf } from "../squares.ts";
import { onStateChange, state, update } from "../state.ts";
import {
  countCommand,
  countOf,
  describeTally,
  type Effort,
  effortOf,
  estimateOf,
  type Tally,
  tallyOf,
} from "../tally.ts";
import { Task } from "../task.ts";
import { sentence } from "../words.ts";
import { type Clue, clueOn, withClue } from "./edits.ts";
import { type HeatMap, heatMapOf } from "./heat.ts";
import { SolutionList } from "./solutions.ts";

// An exact heat map takes a count for nearly every square, so with more solutions it is estimated.
const MOST_FOR_EXACT_HEAT = 400_000n;

const FINE: Effort = { percent: 0.5, seconds: 5 };

// With more solutions than 10 to this power, a count would take a browser more than some hours.
const MOST_COUNTABLE_LOG10 = 13;

const say = (text: string): void => write("count-note", text);

const task = new Task("count-progress", (message) => {
  if (!known.tally) write("count", "Not counted");
  showIf("count-again", !known.heat);
  say(known.tally ? `${noteOn(known.tally)} ${message}` : message);
});
const list = new SolutionList(draw, () => view.scrollIntoView());
const showCommands = commandBox("explore-commands");
const view = new BoardView("explore-board", {
  press: (square) => edit(input("explore-blocks").checked ? "blocked" : "queens", square),
  cross: (square) => edit("blocked", square),
});

// What has been worked out about the board so far.
let known: { board?: Board; tally?: Tally; heat?: HeatMap } = {};

// Puts the clue on the square, or takes it off if it is there.
function edit(clue: Clue, square: Square): void {
  const before = clueOn(state.board, square);
  const board = withClue(state.board, square, before === clue ? undefined : clue);
  if (freeColumns(board) < 0) say("The board has as many queens as columns. Take one back first.");
  else update({ board, edits: [...state.edits, { square, before }], madeBy: null });
}

function undo(): void {
  const last = state.edits.at(-1);
  if (last) update({ board: withClue(state.board, last.square, last.before), edits: state.edits.slice(0, -1) });
}

function draw(): void {
  const { board } = state;
  const { heat } = known;
  const shown = queensOf(list.chosen ?? []).filter((square) => !isAmong(square, board.queens));
  view.draw({
    size: board.size,
    queens: [...queensOfKind("given", board.queens), ...queensOfKind("shown", shown)],
    blocked: board.blocked,
    clashes: attacksOn(board).clashes,
    heat: heat?.squares,
  });
  element("heat-key", HTMLElement).classList.toggle("waiting", !heat);
  write("heat-least", heat?.least ?? "");
  write("heat-most", heat?.most ?? "");
  write("heat-name", `${heat?.effort ? "Estimated share of solutions" : "Solutions"} with a queen there (grey: none)`);
  enableIf("undo-edit", state.edits.length > 0);
  drawCommands();
}

function drawCommands(): void {
  const { board } = state;
  const { tally, heat } = known;
  const count = countCommand(board, effortOf(tally));
  const bySquare = countCommand(board, heat?.effort);
  showCommands([count, ...(heat ? [`${bySquare} --by-square`] : []), list.command]);
}

const noteOn = (tally: Tally): string =>
  "count" in tally ? `Counted in ${tally.seconds.toFixed(3)} s.` : "An estimate, with its standard error.";

function showTally(tally: Tally): void {
  known.tally = tally;
  write("count", describeTally(tally));
  showIf("count-exactly", "estimate" in tally && tally.estimate.log10 < MOST_COUNTABLE_LOG10);
  say(noteOn(tally));
  drawCommands();
}

function showHeat(numbers: number[], effort?: Effort): void {
  known.heat = heatMapOf(state.board, numbers, effort);
  draw();
}

async function sayWhyNone(board: Board): Promise<void> {
  const outcome = await task.call("Looking for the reason", "solve", board);
  if ("whyNone" in outcome) say(sentence(outcome.whyNone));
}

// Shows the quickest answer first, and then the heat map that suits it.
async function survey(board: Board): Promise<void> {
  showIf("count-again", false);
  const tally = await tallyOf(board, task);
  showTally(tally);
  if ("estimate" in tally) {
    showHeat(tally.estimate.shares, tally.effort);
  } else if (tally.count === 0n) {
    return sayWhyNone(board);
  } else if (tally.count <= MOST_FOR_EXACT_HEAT) {
    return showHeat([...(await task.call("Counting by square", "countBySquare", board))]);
  }
  const fine = await estimateOf(board, FINE, task);
  if (!fine) return;
  if ("estimate" in tally) showTally(fine);
  showHeat(fine.estimate.shares, fine.effort);
}

// Work on a board goes on behind the other tabs, so that a long count is not lost.
function followState(): void {
  const { tab, board } = state;
  if (board === known.board) return;
  task.cancel();
  list.cancel();
  known = {};
  if (tab !== "explore") return;
  known.board = board;
  write("count", "…");
  say("");
  showIf("count-exactly", false);
  // The list calls `draw` whenever it changes, and so this shows the new board too.
  list.restart(board);
  task.start(() => survey(board));
}

export function startExplore(): void {
  element("heat-ramp", HTMLElement).style.background = HEAT_RAMP;
  onPress("undo-edit", undo);
  onUndo("explore", undo);
  onPress("count-again", () => {
    // This button is about to go.
    element("undo-edit", HTMLElement).focus();
    task.start(() => survey(state.board));
  });
  onPress("count-exactly", () => task.start(async () => showTally(await countOf(state.board, task))));
  onStateChange(followState);
}
