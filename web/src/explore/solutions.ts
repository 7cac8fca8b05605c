// The solutions of the board in the Explore tab: a page of them in order, one at random, or all as a file.

import { boardArguments, command } from "../command.ts";
import { element, enableIf, input, make, onPress, onSubmit, select, write } from "../elements.ts";
import type { Board } from "../library.ts";
import { MAX_DOWNLOADED_ENTRIES } from "../limits.ts";
import { newSeed } from "../seed.ts";
import { freeColumns } from "../squares.ts";
import { state } from "../state.ts";
import { type Tally, tallyOf } from "../tally.ts";
import { Task } from "../task.ts";
import { figure, listOfRows, plural } from "../words.ts";

const PAGE = 5;

// On a wider board, the first solution in order may take from seconds to years.
const LISTED_UNASKED = 26;

// The library counts in 128 bits.
const MOST_DIGITS = 38;

const say = (text: string): void => write("solutions-status", text);

export class SolutionList {
  // The solution on the board, and the command for what was last done.
  chosen: number[] | undefined;
  command = "";

  // The page, and how many solutions come before it.
  private solutions: number[][] = [];
  private skipped = 0n;

  private readonly task = new Task("solutions-progress", say);

  constructor(
    private readonly onChange: () => void,
    private readonly onChoice: () => void,
  ) {
    const step = BigInt(PAGE);
    onPress("earlier", () => this.task.start(() => this.turnTo(this.skipped > step ? this.skipped - step : 0n)));
    onPress("later", () => this.task.start(() => this.turnTo(this.skipped + step)));
    onSubmit("jump", () => this.task.start(() => this.jump(input("place").value)));
    onPress("random", () => this.task.start(() => this.drawOne()));
    onSubmit("download", () => this.task.start(() => this.download(select("format").value)));
  }

  // Forgets the last board, and shows the first page of this one.
  restart(board: Board): void {
    this.task.cancel();
    this.showPage([], 0n);
    input("place").value = "";
    if (freeColumns(board) <= LISTED_UNASKED) this.task.start(() => this.turnTo(0n));
    else say("On a board this wide, even the first solution in order can take very long. A random one is quick.");
  }

  cancel(): void {
    this.task.cancel();
  }

  private async turnTo(skip: bigint): Promise<void> {
    // One more tells whether there is a later page.
    const found = await this.task.call("Listing", "list", state.board, skip, PAGE + 1);
    if (found.length === 0 && skip > 0n) throw new Error(`the board has fewer than ${plural(skip + 1n, "solution")}`);
    this.showPage(found, skip);
    const last = skip + BigInt(this.solutions.length);
    say(
      found.length > 0
        ? `Numbers ${figure(skip + 1n)} to ${figure(last)}, in order. Pick one to see it.`
        : "There are none.",
    );
  }

  private async jump(text: string): Promise<void> {
    // As the page writes them, numbers may have commas between the thousands.
    const digits = /^(\d+|\d{1,3}(,\d{3})+)$/.test(text.trim()) ? text.trim().replaceAll(",", "") : "0";
    if (digits.length > MOST_DIGITS) throw new Error(`the number of a solution has at most ${MOST_DIGITS} digits`);
    if (BigInt(digits) === 0n) throw new Error("give the number of a solution: 1 is the first");
    await this.turnTo(BigInt(digits) - 1n);
    this.choose(this.solutions[0], `Solution ${figure(BigInt(digits))}`);
  }

  private async drawOne(): Promise<void> {
    const { board } = state;
    const seed = newSeed();
    const isApproximate = "estimate" in (await tallyOf(board, this.task));
    const [rows] = await this.task.call("Drawing", "sample", board, isApproximate, seed);
    if (!rows) throw new Error("there is no solution to draw");
    this.command = command("sample", boardArguments(board), isApproximate && "--approximate", `--seed ${seed}`);
    this.choose(rows, isApproximate ? "At random, nearly uniformly" : "At random");
  }

  private async download(format: string): Promise<void> {
    const { board } = state;
    const name = `nqueens-${board.size}.${format === "plain" ? "txt" : format}`;
    this.command = command("list", boardArguments(board), `--format ${format} --output ${name}`);
    this.onChange();
    const most = Math.floor(MAX_DOWNLOADED_ENTRIES / board.size);
    if (!isAtMost(await tallyOf(board, this.task), most)) {
      throw new Error(`at this size the page saves up to ${figure(most)} solutions; the command below has no limit`);
    }
    const bytes = await this.task.call("Writing the list", "writeList", board, format);
    const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    make("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
    say(`The list goes to your downloads, as ${name}.`);
  }

  private showPage(found: number[][], skipped: bigint): void {
    this.solutions = found.slice(0, PAGE);
    this.skipped = skipped;
    this.command = command("list", boardArguments(state.board), skipped > 0n && `--skip ${skipped}`, `--limit ${PAGE}`);
    enableIf("earlier", skipped > 0n);
    enableIf("later", found.length > PAGE);
    element("solutions", HTMLElement).replaceChildren(...this.solutions.map((rows, at) => this.entry(rows, at)));
    this.choose(undefined, "");
  }

  private entry(rows: number[], at: number): HTMLElement {
    const number = figure(this.skipped + BigInt(at + 1));
    const onclick = (): void => this.choose(this.chosen === rows ? undefined : rows, `Solution ${number}`);
    return make("li", {}, make("button", { onclick }, make("b", {}, number), " ", make("span", {}, listOfRows(rows))));
  }

  private choose(rows: number[] | undefined, name: string): void {
    this.chosen = rows;
    element("solutions", HTMLElement)
      .querySelectorAll("button")
      .forEach((button, at) => {
        button.ariaPressed = String(this.solutions[at] === rows);
      });
    say(rows ? `${name}: ${listOfRows(rows)}` : "");
    this.onChange();
    if (rows) this.onChoice();
  }
}

const isAtMost = (tally: Tally, most: number): boolean =>
  "count" in tally ? tally.count <= most : tally.estimate.log10 <= Math.log10(most);
