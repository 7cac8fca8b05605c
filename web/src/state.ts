// All that the page remembers, and the views that follow it.
//
// It lives in the browser's history. The address has what a link should carry, and the rest is stored beside it. So a
// reload keeps a game, a link does not give it away, and Back returns to an earlier board with its game.

import { type Address, HOME, readAddress, writeAddress } from "./address.ts";
import type { Edit } from "./explore/edits.ts";
import type { Board } from "./library.ts";
import type { Turn } from "./play/game.ts";
import { warn } from "./warning.ts";
import { messageOf, sentence } from "./words.ts";

interface Private {
  // What Undo takes back in the Play tab, and in the Explore tab.
  turns: Turn[];
  edits: Edit[];
  // The command that makes this puzzle, if it was generated.
  madeBy: string | null;
}

export type State = Address & Private;

const NEW_GAME: Private = { turns: [], edits: [], madeBy: null };

export let state: State = { ...HOME, ...NEW_GAME };

const listeners: (() => void)[] = [];

export function onStateChange(listener: () => void): void {
  listeners.push(listener);
}

function become(next: State): void {
  state = next;
  warn("");
  for (const listener of listeners) listener();
}

export function update(changes: Partial<State>): void {
  become({ ...state, ...changes });
  history.replaceState(privatePart(), "", writeAddress(state));
}

// The game that this ends stays in the history.
export function startOn(board: Board, madeBy: string | null = null): void {
  become({ ...state, ...NEW_GAME, board, madeBy });
  history.pushState(privatePart(), "", writeAddress(state));
}

const privatePart = (): Private => ({ turns: state.turns, edits: state.edits, madeBy: state.madeBy });

export function followHistory(): void {
  let address: Address;
  try {
    address = readAddress(location.hash);
  } catch (error) {
    become({ ...HOME, ...NEW_GAME });
    warn(`This link cannot be opened. ${sentence(messageOf(error))} Here is an empty board instead.`);
    return;
  }
  become({ ...address, ...(history.state ?? NEW_GAME) });
}
