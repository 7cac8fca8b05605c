// The Play tab: placing queens, with help on request.

import { queensOfKind } from "../board/picture.ts";
import { BoardView } from "../board/view.ts";
import { boardArguments, command, commandBox } from "../command.ts";
import { element, enableIf, input, onPress, onSubmit, select, showIf, write } from "../elements.ts";
import { attacksOn, type Board, type Hint, type Piece, type Position, type Square } from "../library.ts";
import { newSeed } from "../seed.ts";
import { freeColumns, isAmong, queensOf, withQueens } from "../squares.ts";
import { changeBoard, onStateChange, state, update } from "../state.ts";
import { countCommand, describeTally, effortOf, type Tally, tallyOf } from "../tally.ts";
import { Task } from "../task.ts";
import { sentence, squareName } from "../words.ts";
import { clearing, positionAfter, type Turn, toggle } from "./game.ts";
import { describeChange, describePosition } from "./sentences.ts";

const say = (text: string): void => write("play-status", text);

const task = new Task("play-progress", say);
const showCommands = commandBox("play-commands");
const view = new BoardView("play-board", {
  press: (square) => touch(input("play-marks").checked ? "mark" : "queen", square),
  cross: (square) => touch("mark", square),
});

// What the player has asked for since the last turn.
let help: { hint?: Hint; tally?: Tally } = {};

const position = (): Position => positionAfter(state.turns);
const boardAsPlayed = (): Board => withQueens(state.board, position().queens);

// Returns the position in words.
function draw(): string {
  const [{ board, turns, origin }, { queens, marks }, played] = [state, position(), boardAsPlayed()];
  const attacks = attacksOn(played);
  view.draw({
    size: board.size,
    queens: [...queensOfKind("given", board.queens), ...queensOfKind(attacks.solution ? "solved" : "placed", queens)],
    blocked: board.blocked,
    marks,
    attacked: input("show-attacked").checked && !attacks.solution ? attacks.attacked : [],
    clashes: attacks.clashes,
    pointedAt: help.hint?.change ? [help.hint.change.square] : [],
    line: help.hint?.line,
  });
  element("play-status", HTMLElement).classList.toggle("good", attacks.solution !== null);
  showIf("follow-hint", Boolean(help.hint?.change));
  enableIf("undo", turns.length > 0);
  enableIf("restart", queens.length + marks.length > 0);
  showCommands([
    ...(origin ? [origin] : []),
    countCommand(played, effortOf(help.tally)),
    command("solve", boardArguments(played)),
  ]);
  return describePosition(played, attacks);
}

function goOn(turns: Turn[], what: string): void {
  update({ turns });
  say(`${what} ${element("play-status", HTMLElement).textContent}`);
}

const takeTurn = (turn: Turn, what: string): void => goOn([...state.turns, turn], what);

function touch(piece: Piece, square: Square): void {
  const change = toggle(piece, square, position());
  if (isAmong(square, state.board.queens)) say(`The queen on ${squareName(square)} is part of the puzzle.`);
  else if (isAmong(square, state.board.blocked)) say(`The square on ${squareName(square)} is blocked.`);
  else if (change.piece === "queen" && freeColumns(boardAsPlayed()) === 0)
    say("All queens are out. Take one back first.");
  else takeTurn([change], describeChange(change));
}

function undo(): void {
  if (state.turns.length > 0) goOn(state.turns.slice(0, -1), "Undone.");
}

async function giveHint(): Promise<void> {
  const hint = await task.call("Looking for a hint", "hint", state.board, position());
  help = { hint };
  draw();
  say(sentence(hint.text));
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
  if ("whyNone" in outcome) return say(`There is no solution from here: ${outcome.whyNone}. A hint says what must go.`);
  const missing = queensOf(outcome.solution).filter((square) => !isAmong(square, played.queens));
  if (missing.length === 0) return say(draw());
  takeTurn(
    missing.map((square) => ({ square, piece: "queen" })),
    "Finished for you.",
  );
}

async function makePuzzle(): Promise<void> {
  const [{ size }, clues, level, seed] = [state.board, select("clues").value, select("level").value, newSeed()];
  const puzzle = await task.call("Making a puzzle", "generate", size, clues, level, seed);
  changeBoard(
    puzzle,
    command(`generate ${size}`, clues !== "queens" && `--with ${clues}`, `--level ${level} --seed ${seed}`),
  );
  say(`A new ${level} puzzle, with one solution. ${draw()}`);
}

export function startPlay(): void {
  onPress("undo", undo);
  onPress("restart", () => takeTurn(clearing(position()), "Your queens and marks are off the board."));
  onPress("hint", () => task.start(giveHint));
  onPress("follow-hint", followHint);
  onPress("how-many", () => task.start(countWhatIsLeft));
  onPress("finish", () => task.start(finish));
  onSubmit("new-puzzle", () => task.start(makePuzzle));
  input("show-attacked").addEventListener("change", draw);
  element("play", HTMLElement).addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    if (isUndo && !event.repeat) undo();
  });
  onStateChange(() => {
    task.cancel();
    help = {};
    if (state.tab === "play") say(draw());
  });
}
