// The Check tab: the verdict on a program's output, with its first fault drawn.

import { queensOfKind } from "../board/picture.ts";
import { BoardView } from "../board/view.ts";
import { boardArguments, command, commandBox } from "../command.ts";
import { element, input, make, select, showIf, write } from "../elements.ts";
import type { CheckOptions, FaultyBoard, Square, Verdict } from "../library.ts";
import { MAX_SIZE } from "../limits.ts";
import { onStateChange, state } from "../state.ts";
import { Task } from "../task.ts";
import { sentence } from "../words.ts";
import { followSource, textToCheck } from "./source.ts";

const task = new Task("check-progress", (message) => showReport("unread", message));
const showCommands = commandBox("check-commands");
const view = new BoardView("fault");

function chosenOptions(): CheckOptions {
  return {
    board: input("for-this-board").checked ? state.board : null,
    complete: input("complete").checked,
    base: Number(select("base").value),
    by: select("by").value,
    star: select("star").value || undefined,
  };
}

const commandFor = ({ board, complete, base, by, star }: CheckOptions): string =>
  command(
    "check output.txt",
    board !== null && `--puzzle ${boardArguments(board, base)}`,
    complete && "--complete",
    base === 0 && "--base 0",
    by === "row" && "--by row",
    star !== undefined && `--star ${star}`,
  );

const HEADINGS = {
  waiting: "The verdict appears here",
  valid: "Each one is valid",
  complete: "Valid and complete",
  wrong: "Wrong",
  unread: "Not checked",
};

function showReport(kind: keyof typeof HEADINGS, report: string, notes: string[] = []): void {
  element("verdict", HTMLElement).className = kind;
  write("verdict-heading", HEADINGS[kind]);
  write("report", report);
  element("notes", HTMLElement).replaceChildren(...notes.map((note) => make("p", {}, sentence(note))));
  showIf("fault", false);
}

function drawFault({ caption, size, queens, culprits, column }: FaultyBoard, { board, base }: CheckOptions): void {
  const isOnBoard = ({ row, column }: Square): boolean => Math.min(row, column) >= 1 && Math.max(row, column) <= size;
  const [first, second] = culprits;
  showIf("fault", true);
  write("fault-caption", `${caption}.`);
  view.draw({
    size,
    base,
    queens: queensOfKind("placed", queens.filter(isOnBoard)),
    blocked: board?.size === size ? board.blocked : [],
    clashes: first && second ? [[first, second]] : [],
    pointedAt: culprits,
    line: column !== null && isOnBoard({ row: 1, column }) ? { column } : null,
  });
}

function showVerdict({ isGood, report, notes, firstFault }: Verdict, options: CheckOptions): void {
  const praise = options.complete ? "complete" : "valid";
  showReport(isGood ? praise : "wrong", report, notes);
  if (firstFault && firstFault.size >= 1 && firstFault.size <= MAX_SIZE) drawFault(firstFault, options);
}

function check(): void {
  task.cancel();
  if (state.tab !== "check") return;
  const [text, options] = [textToCheck(), chosenOptions()];
  showCommands([commandFor(options)]);
  // An earlier verdict must not stand beside another text.
  showReport("waiting", "");
  const isAnswer = text.size > 0 || (options.complete && options.board !== null);
  if (isAnswer) task.start(async () => showVerdict(await task.call("Checking", "check", text, options), options));
}

export function startCheck(): void {
  followSource(check, (message) => {
    task.cancel();
    showReport("unread", message);
  });
  element("check-options", HTMLElement).addEventListener("change", check);
  onStateChange(check);
}
