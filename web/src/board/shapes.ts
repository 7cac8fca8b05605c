// The pieces and the lines that lie over the squares, as SVG. One unit is one square.

import type { BoardLine, Square } from "../library.ts";
import type { Picture } from "./picture.ts";

function shape(name: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

const symbol = (name: string, style: string, { row, column }: Square): SVGElement =>
  shape("use", { href: `#${name}`, class: style, x: column - 1, y: row - 1 });

const clashLine = ([from, to]: [Square, Square]): SVGElement =>
  shape("line", { class: "clash", x1: from.column - 0.5, y1: from.row - 0.5, x2: to.column - 0.5, y2: to.row - 0.5 });

function lineFrame(line: BoardLine, size: number): SVGElement {
  const place =
    "row" in line
      ? { x: 0, y: line.row - 1, width: size, height: 1 }
      : { x: line.column - 1, y: 0, width: 1, height: size };
  return shape("rect", { class: "line-frame", ...place });
}

// There may be thousands, so they are one shape.
const crosses = (style: string, squares: Square[]): SVGElement =>
  shape("path", {
    class: style,
    d: squares.map(({ row, column }) => `M${column} ${row}m-.68-.68l.36.36m0-.36l-.36.36`).join(""),
  });

export function shapesOf({
  size,
  queens,
  blocked = [],
  marks = [],
  clashes = [],
  pointedAt = [],
  line,
}: Picture): SVGElement[] {
  return [
    crosses("block", blocked),
    crosses("mark", marks),
    ...(line ? [lineFrame(line, size)] : []),
    ...clashes.map(clashLine),
    ...queens.map(({ square, kind }) => symbol(kind === "given" ? "given-queen" : "crown", `queen ${kind}`, square)),
    ...pointedAt.map((square) => symbol("frame", "pointed-at", square)),
  ];
}
