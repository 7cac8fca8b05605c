// What all views share: the tabs, the size of the board, and the link to it.

import { TABS, type Tab, writeAddress } from "./address.ts";
import { copyOnPress } from "./copy.ts";
import { element, enableIf, input, onPress, showIf, write } from "./elements.ts";
import { MAX_SIZE, readSize } from "./limits.ts";
import { emptyBoard } from "./squares.ts";
import { onStateChange, startOn, state, update } from "./state.ts";
import { warn } from "./warning.ts";
import { describeBoard, messageOf, sentence } from "./words.ts";

const tabButton = (tab: Tab): HTMLButtonElement => element(`${tab}-tab`, HTMLButtonElement);

function followArrowKeys(event: KeyboardEvent): void {
  const at = TABS.indexOf(state.tab);
  const place = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
  const tab = place === undefined || event.altKey ? undefined : TABS.at(place);
  if (!tab) return;
  event.preventDefault();
  update({ tab });
  tabButton(tab).focus();
}

function resize(): void {
  try {
    const size = readSize(input("size").value.trim());
    if (size !== state.board.size) startOn(emptyBoard(size));
    else warn("");
  } catch (error) {
    warn(sentence(messageOf(error)));
    input("size").value = String(state.board.size);
  }
}

function drawHeader(): void {
  const { board } = state;
  for (const tab of TABS) {
    const isOpen = tab === state.tab;
    Object.assign(tabButton(tab), { ariaSelected: String(isOpen), tabIndex: isOpen ? 0 : -1 });
    showIf(tab, isOpen);
  }
  input("size").value = String(board.size);
  enableIf("smaller", board.size > 1);
  enableIf("larger", board.size < MAX_SIZE);
  enableIf("empty", board.queens.length + board.blocked.length > 0);
  write("board-name", describeBoard(board));
  document.title = `${tabButton(state.tab).textContent} ${describeBoard(board)} · nqueens`;
}

export function startHeader(): void {
  for (const tab of TABS) onPress(`${tab}-tab`, () => update({ tab }));
  element("tabs", HTMLElement).addEventListener("keydown", followArrowKeys);
  input("size").addEventListener("change", resize);
  onPress("smaller", () => startOn(emptyBoard(state.board.size - 1)));
  onPress("larger", () => startOn(emptyBoard(state.board.size + 1)));
  onPress("empty", () => startOn(emptyBoard(state.board.size)));
  copyOnPress(
    element("copy-link", HTMLButtonElement),
    () => new URL(writeAddress(state), location.href).href,
    () => (state.turns.length > 0 ? "Copied, without your moves" : "Copied"),
  );
  onStateChange(drawHeader);
}
