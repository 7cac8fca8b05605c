// The commands that do the same as a view. They hold numbers and fixed words only, so they need no quotes.

import { copyOnPress } from "./copy.ts";
import { element, find, fromTemplate } from "./elements.ts";
import type { Board } from "./library.ts";
import { inBase, squareText } from "./squares.ts";

export const boardArguments = ({ size, queens, blocked }: Board, base = 1): string =>
  [
    size,
    ...queens.map((square) => `--queen ${squareText(inBase(square, base))}`),
    ...blocked.map((square) => `--block ${squareText(inBase(square, base))}`),
  ].join(" ");

// A word that is `false` is left out.
export const command = (...words: (string | false)[]): string =>
  ["nqueens", ...words.filter((word) => word !== false)].join(" ");

// Adds a box of commands to the element with the id `place`, and returns the function that fills it.
export function commandBox(place: string): (commands: string[]) => void {
  const box = fromTemplate("commands");
  const text = find(box, "pre", HTMLElement);
  // A long command scrolls, by the keys too.
  text.tabIndex = 0;
  element(place, HTMLElement).append(box);
  copyOnPress(find(box, "button", HTMLButtonElement), () => text.textContent);
  return (commands) => {
    text.textContent = commands.join("\n");
  };
}
