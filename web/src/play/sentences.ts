// What the Play tab says after a turn.

import { attacksOn, type Board, type Change } from "../library.ts";
import { freeColumns } from "../squares.ts";
import { listOfRows, plural, squareName } from "../words.ts";

export function describeChange({ square, piece }: Change): string {
  const what = piece === null ? "Cleared" : { queen: "A queen on", mark: "Marked" }[piece];
  return `${what} ${squareName(square)}.`;
}

// `board` has the player's queens too.
export function describePosition(board: Board): string {
  const { clashes, solution } = attacksOn(board);
  if (solution) return `Solved! ${listOfRows(solution)}`;
  const [clash] = clashes;
  if (!clash) return `${plural(freeColumns(board), "queen")} to place, with none attacking another.`;
  const others = clashes.length > 1 ? ` There are ${clashes.length} such pairs.` : "";
  return `The queens on ${clash.map(squareName).join(" and ")} attack each other.${others}`;
}
