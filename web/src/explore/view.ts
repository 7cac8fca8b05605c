// The Explore tab: editing the board, while its count and its heat map follow.

import { queensOfKind } from "../board/picture.ts";
import { BoardView } from "../board/view.ts";
import { commandBox } from "../command.ts";
import { element, input, onPress, showIf, write } from "../elements.ts";
import { attacksOn, type Board, type Square } from "../library.ts";
import { freeColumns, isAmong, queensOf, without } from "../squares.ts";
import { changeBoard, onStateChange, state } from "../state.ts";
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
  say(message);
});
const list = new SolutionList(draw);
const showCommands = commandBox("explore-commands");
const view = new BoardView("explore-board", {
  press: (square) => edit(input("explore-blocks").checked ? "blocked" : "queens", square),
  cross: (square) => edit("blocked", square),
});

// What has been worked out about the board so far.
let known: { board?: Board; tally?: Tally; heat?: HeatMap } = {};

// Adds the square to one of the board's two lists, or takes it out.
function edit(kind: "queens" | "blocked", square: Square): void {
  const { board } = state;
  const edited = { ...board, queens: without(board.queens, square), blocked: without(board.blocked, square) };
  if (!isAmong(square, board[kind])) edited[kind].push(square);
  if (freeColumns(edited) < 0) say("All queens are out. Take one back first.");
  else changeBoard(edited);
}

function draw(): void {
  const [{ board }, { tally, heat }] = [state, known];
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
  write("heat-name", `${heat?.isExact ? "Solutions" : "Estimated share of the solutions"} with a queen on each square`);
  const count = countCommand(board, effortOf(tally));
  const bySquare = countCommand(board, heat && !heat.isExact ? FINE : undefined);
  showCommands([count, ...(heat ? [`${bySquare} --by-square`] : []), list.command]);
}

function showTally(tally: Tally): void {
  known.tally = tally;
  write("count", describeTally(tally));
  showIf("count-exactly", "estimate" in tally && tally.estimate.log10 < MOST_COUNTABLE_LOG10);
  say("count" in tally ? `Counted in ${tally.seconds.toFixed(3)} s.` : "An estimate, with its standard error.");
  draw();
}

function showHeat(numbers: number[], isExact: boolean): void {
  known.heat = heatMapOf(state.board, numbers, isExact);
  draw();
}

async function survey(board: Board): Promise<void> {
  const tally = await tallyOf(board, task);
  showTally(tally);
  if ("count" in tally && tally.count === 0n) {
    const outcome = await task.call("Looking for the reason", "solve", board);
    if ("whyNone" in outcome) say(sentence(outcome.whyNone));
  } else if ("count" in tally && tally.count <= MOST_FOR_EXACT_HEAT) {
    showHeat([...(await task.call("Counting by square", "countBySquare", board))], true);
  } else {
    if ("estimate" in tally) showHeat(tally.estimate.shares, false);
    const fine = await estimateOf(board, FINE, task);
    if (fine && "estimate" in tally) showTally(fine);
    if (fine) showHeat(fine.estimate.shares, false);
  }
}

function followState(): void {
  const { tab, board } = state;
  if (tab !== "explore") {
    task.cancel();
    list.cancel();
    known = {};
  } else if (board !== known.board) {
    known = { board };
    write("count", "…");
    say("");
    showIf("count-exactly", false);
    list.restart(board);
    task.start(() => survey(board));
  }
}

export function startExplore(): void {
  onPress("count-exactly", () => task.start(async () => showTally(await countOf(state.board, task))));
  onStateChange(followState);
}
