// What the mouse, a finger and the keys do on a board.

import type { Square } from "../library.ts";
import { indexOf, squareAt } from "./picture.ts";

export interface Actions {
  // A click, a tap, Enter or Space.
  press(square: Square): void;
  // The right button, Shift with a click, or X.
  cross(square: Square): void;
}

function squareAfterKey(key: string, { row, column }: Square, size: number): Square | undefined {
  const moves: Record<string, Square> = {
    ArrowUp: { row: Math.max(row - 1, 1), column },
    ArrowDown: { row: Math.min(row + 1, size), column },
    ArrowLeft: { row, column: Math.max(column - 1, 1) },
    ArrowRight: { row, column: Math.min(column + 1, size) },
    Home: { row, column: 1 },
    End: { row, column: size },
    PageUp: { row: 1, column },
    PageDown: { row: size, column },
  };
  return moves[key];
}

// `cells` gives the grid's squares, row by row.
export function followInput(grid: HTMLElement, cells: () => HTMLElement[], actions: Actions | undefined): void {
  const size = (): number => grid.childElementCount;

  // The board is one stop for the Tab key: the square that was last used.
  const focus = (square: Square): void => {
    const [before, cell] = [grid.querySelector("[tabindex]"), cells()[indexOf(square, size())]];
    cell?.setAttribute("tabindex", "0");
    cell?.focus();
    if (before !== cell) before?.removeAttribute("tabindex");
  };

  const onSquare = <Kind extends "click" | "contextmenu" | "keydown">(
    kind: Kind,
    act: (event: HTMLElementEventMap[Kind], square: Square) => void,
  ): void =>
    grid.addEventListener(kind, (event) => {
      const index = cells().indexOf(event.target as HTMLElement);
      if (index >= 0) act(event, squareAt(index, size()));
    });

  onSquare("click", (event, square) => {
    focus(square);
    actions?.[event.shiftKey ? "cross" : "press"](square);
  });
  onSquare("contextmenu", (event, square) => {
    if (!actions) return;
    event.preventDefault();
    actions.cross(square);
  });
  onSquare("keydown", (event, square) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = squareAfterKey(event.key, square, size());
    const action = { enter: actions?.press, " ": actions?.press, x: actions?.cross }[event.key.toLowerCase()];
    if (next || action) event.preventDefault();
    if (next) focus(next);
    if (!event.repeat) action?.(square);
  });
}
