// The Play tab: placing queens, with help on request.

import { queensOfKind } from "../board/picture.ts";
import { BoardView } from "../board/view.ts";
import { boardArguments, command, commandBox } from "../command.ts";
import { element, enableIf, input, onPress, onSubmit, onUndo, select, showIf, write } from "../elements.ts";
import {
  attackedSquares,
  attacksOn,
  type Board,
  type Hint,
  type Piece,
  type Position,
  type Square,
} from "../library.ts";
import { newSeed } from "../seed.ts";
import { freeColumns, isAmong, queensOf, withQueens } from "../squares.ts";
import { onStateChange, startOn, state, update } from "../state.ts";
import { countCommand, describeTally, effortOf, type Tally, tallyOf } from "../tally.ts";
import { Task } from "../task.ts";
import { sentence, squareName } from "../words.ts";
import { clearing, positionAfter, type Turn, toggle } from "./game.ts";
import { describeChange, describePosition } from "./sentences.ts";

const say = (text: string): void => write("play-status", text);

const task = new Task("play-progress", say);
const showCommands = commandBox("play-commands");
const view = new BoardView("play-board", {
  press: (square) => putOrTake(input("play-marks").checked ? "mark" : "queen", square),
  cross: (square) => putOrTake("mark", square),
});

// What the player has asked for since the last turn.
let help: { hint?: Hint; tally?: Tally } = {};

const position = (): Position => positionAfter(state.turns, state.board);
const boardAsPlayed = (): Board => withQueens(state.board, position().queens);

const sayPosition = (before = ""): void => say(`${before} ${describePosition(boardAsPlayed())}`.trim());

function draw(): void {
  const { board, turns, madeBy } = state;
  const { queens, marks } = position();
  const played = boardAsPlayed();
  const attacks = attacksOn(played);
  view.draw({
    size: board.size,
    queens: [...queensOfKind("given", board.queens), ...queensOfKind(attacks.solution ? "solved" : "placed", queens)],
    blocked: board.blocked,
    marks,
    attacked: input("show-attacked").checked && !attacks.solution ? attackedSquares(played) : [],
    clashes: attacks.clashes,
    pointedAt: help.hint?.change ? [help.hint.change.square] : [],
    line: help.hint?.line,
  });
  element("play-status", HTMLElement).classList.toggle("good", attacks.solution !== null);
  showIf("follow-hint", Boolean(help.hint?.change));
  enableIf("undo", turns.length > 0);
  enableIf("restart", queens.length + marks.length > 0);
  showCommands([
    ...(madeBy ? [madeBy] : []),
    countCommand(played, effortOf(help.tally)),
    command("solve", boardArguments(played)),
  ]);
}

function takeTurn(turn: Turn, what: string): void {
  update({ turns: [...state.turns, turn] });
  sayPosition(what);
}

// Asking for something else puts the last hint away.
function ask(work: () => Promise<void>): void {
  help = {};
  draw();
  task.start(work);
}

function putOrTake(piece: Piece, square: Square): void {
  const change = toggle(piece, square, position());
  if (isAmong(square, state.board.queens)) say(`The queen on ${squareName(square)} is part of the puzzle.`);
  else if (isAmong(square, state.board.blocked)) say(`The square on ${squareName(square)} is blocked.`);
  else if (change.piece === "queen" && freeColumns(boardAsPlayed()) <= 0)
    say("The board has as many queens as columns. Take one back first.");
  else takeTurn([change], describeChange(change));
}

function undo(): void {
  if (state.turns.length === 0) return;
  update({ turns: state.turns.slice(0, -1) });
  sayPosition("Undone.");
}

async function giveHint(): Promise<void> {
  const hint = await task.call("Looking for a hint", "hint", state.board, position());
  help = { hint };
  draw();
  say(sentence(hint.text));
  // Enter then asks for a hint and follows it, in turns.
  if (hint.change && document.activeElement?.id === "hint") element("follow-hint", HTMLElement).focus();
}

function followHint(): void {
  const change = help.hint?.change;
  // This button is about to go.
  element("hint", HTMLElement).focus();
  if (change) takeTurn([change], describeChange(change));
}

async function countWhatIsLeft(): Promise<void> {
  const tally = await tallyOf(boardAsPlayed(), task);
  help = { tally };
  draw();
  say(`${describeTally(tally)} from here.`);
}

async function finish(): Promise<void> {
  const played = boardAsPlayed();
  const outcome = await task.call("Solving", "solve", played);
  if ("whyNone" in outcome) {
    const advice = position().queens.length > 0 ? " A hint says more." : "";
    return say(`There is no solution from here: ${outcome.whyNone}.${advice}`);
  }
  const missing = queensOf(outcome.solution).filter((square) => !isAmong(square, played.queens));
  if (missing.length === 0) return sayPosition();
  takeTurn(
    missing.map((square) => ({ square, piece: "queen" })),
    "Finished for you.",
  );
  view.scrollIntoView();
}

async function makePuzzle(): Promise<void> {
  const { size } = state.board;
  const clues = select("clues").value;
  const level = select("level").value;
  const seed = newSeed();
  const puzzle = await task.call("Making a puzzle", "generate", size, clues, level, seed);
  startOn(
    puzzle,
    command(`generate ${size}`, clues !== "queens" && `--with ${clues}`, `--level ${level} --seed ${seed}`),
  );
  sayPosition(`A new ${level} puzzle, with one solution.`);
  view.scrollIntoView();
}

export function startPlay(): void {
  onPress("undo", undo);
  onPress("restart", () => takeTurn(clearing(position()), "Your queens and marks are off the board."));
  onPress("hint", () => ask(giveHint));
  onPress("follow-hint", followHint);
  onPress("how-many", () => ask(countWhatIsLeft));
  onPress("finish", () => ask(finish));
  onSubmit("new-puzzle", () => ask(makePuzzle));
  input("show-attacked").addEventListener("change", draw);
  onUndo("play", undo);
  onStateChange(() => {
    task.cancel();
    help = {};
    if (state.tab !== "play") return;
    draw();
    sayPosition();
  });
}
