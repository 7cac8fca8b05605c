// A board on the page: a grid of squares that a screen reader can walk through, with the pieces drawn over it.

import { element, find, fromTemplate, make } from "../elements.ts";
import { inBase } from "../squares.ts";
import { squareName } from "../words.ts";
import { colourOfHeat, MIDDLE_LEVEL } from "./colours.ts";
import { type Actions, followInput } from "./input.ts";
import { contentsOf, type Heat, type Picture, squareAt } from "./picture.ts";
import { shapesOf } from "./shapes.ts";

// On a larger board there is no room for a number on each square, or beside each line.
const MAX_SIZE_WITH_NUMBERS = 12;
const MOST_AXIS_NUMBERS = 16;

export class BoardView {
  private readonly frame = fromTemplate("board");
  private readonly grid = find(this.frame, "[role=grid]", HTMLElement);
  private readonly pieces = find(this.frame, "svg", SVGSVGElement);
  private cells: HTMLElement[] = [];

  // It goes into the element with the id `place`. Without `actions` it is only to look at.
  constructor(place: string, actions?: Actions) {
    element(place, HTMLElement).prepend(this.frame);
    this.grid.ariaReadOnly = String(!actions);
    followInput(this.grid, () => this.cells, actions);
    // The mouse gets what a screen reader says, since a small square has no room for its number.
    this.grid.addEventListener("mousemove", ({ target }) => {
      if (target instanceof HTMLElement) target.title = target.ariaLabel ?? "";
    });
  }

  // On a phone, the button that has changed the board may be far below it.
  scrollIntoView(): void {
    this.frame.scrollIntoView({ block: "nearest" });
  }

  draw(picture: Picture): void {
    const { size, base = 1, heat } = picture;
    if (this.cells.length !== size ** 2) this.build(size);
    this.numberLines(size, base);
    const contents = contentsOf(picture);
    this.cells.forEach((cell, index) => {
      const words = contents[index] ?? [];
      const warmth = heat?.[index];
      const label = [
        squareName(inBase(squareAt(index, size), base)),
        ...words,
        ...(warmth ? [warmth.spoken] : []),
      ].join(", ");
      const hasNumber = warmth && size <= MAX_SIZE_WITH_NUMBERS && warmth.level !== null && words.length === 0;
      const text = hasNumber ? warmth.text : "";
      const look = lookOf(words, warmth);
      const colour = look === "warm" || look === "hot" ? colourOfHeat(warmth?.level ?? 0) : "";
      // Only what has changed is set, which keeps a large board quick.
      if (cell.ariaLabel !== label) cell.ariaLabel = label;
      if (cell.className !== look) cell.className = look;
      if (cell.style.backgroundColor !== colour) cell.style.backgroundColor = colour;
      if (cell.textContent !== text) cell.textContent = text;
    });
    this.pieces.replaceChildren(...shapesOf(picture));
  }

  private build(size: number): void {
    const rows = timesOver(size, () => timesOver(size, () => make("div", { role: "gridcell" })));
    this.cells = rows.flat();
    this.cells[0]?.setAttribute("tabindex", "0");
    this.grid.replaceChildren(...rows.map(rowOf));
    this.frame.style.setProperty("--size", String(size));
    this.pieces.setAttribute("viewBox", `0 0 ${size} ${size}`);
  }

  private numberLines(size: number, base: number): void {
    const step = [1, 2, 5].find((every) => size / every <= MOST_AXIS_NUMBERS) ?? 10;
    const label = (index: number): HTMLElement =>
      make("span", {}, (index + base) % step === 0 ? String(index + base) : "");
    for (const axis of this.frame.querySelectorAll(".axis")) axis.replaceChildren(...timesOver(size, label));
  }
}

const timesOver = <T>(length: number, item: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => item(index));

// Without a name of its own, a row would be read out square by square.
const rowOf = (cells: HTMLElement[], before: number): HTMLElement =>
  make("div", { role: "row", ariaLabel: `row ${before + 1}` }, ...cells);

function lookOf(words: string[], heat: Heat | undefined): string {
  if (words.includes("blocked")) return "blocked";
  if (heat && !words.includes("fixed queen"))
    return heat.level === null ? "unused" : heat.level < MIDDLE_LEVEL ? "warm" : "hot";
  return words.includes("attacked") ? "attacked" : "";
}
