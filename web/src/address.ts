// The address of the page, such as `#tab=play&queens=4,2+5,4&size=8x8`. It holds what somebody would send as a link.

import { type Board, readBoard } from "./library.ts";
import { MAX_LINK_CHARACTERS, readSize } from "./limits.ts";
import { emptyBoard, squareText } from "./squares.ts";
import { figure } from "./words.ts";

export const TABS = ["play", "explore", "watch", "check"] as const;
export type Tab = (typeof TABS)[number];

export const LOCAL_STRATEGIES = ["hill-climbing", "min-conflicts", "annealing"];
const STRATEGIES = ["backtracking", "forward", "fewest", ...LOCAL_STRATEGIES];

const FIELDS = ["tab", "strategy", "first", "seed", "queens", "blocked", "size"];

// What the Watch tab shows. Only a local search minds the seed, and only the others can go past their `first` solution.
export interface Search {
  strategy: string;
  first: boolean;
  seed: number;
}

export interface Address {
  tab: Tab;
  board: Board;
  search: Search;
}

export const HOME: Address = {
  tab: "play",
  board: emptyBoard(8),
  search: { strategy: "backtracking", first: false, seed: 1 },
};

// The size comes last and has both sides, so that a link that was cut short anywhere cannot pass for another puzzle.
export function writeAddress({ tab, board, search }: Address): string {
  const isUsual = (field: keyof Search): boolean => search[field] === HOME.search[field];
  const fields = {
    tab,
    strategy: isUsual("strategy") ? "" : search.strategy,
    first: search.first ? "yes" : "",
    seed: isUsual("seed") ? "" : search.seed,
    queens: board.queens.map(squareText).join("+"),
    blocked: board.blocked.map(squareText).join("+"),
    size: `${board.size}x${board.size}`,
  };
  const written = Object.entries(fields).filter(([, value]) => value !== "");
  return `#${written.map(([name, value]) => `${name}=${value}`).join("&")}`;
}

// Throws an error that says what is wrong with it.
export function readAddress(hash: string): Address {
  if (hash === "") return HOME;
  if (hash.length > MAX_LINK_CHARACTERS) throw new Error(`it has more than ${figure(MAX_LINK_CHARACTERS)} characters`);
  const fields = new URLSearchParams(hash.slice(1));
  for (const name of fields.keys()) {
    oneOf(FIELDS, name, "field");
    if (fields.getAll(name).length > 1) throw new Error(`it gives “${name}” twice`);
  }
  return {
    tab: oneOf(TABS, fields.get("tab") ?? HOME.tab, "tab"),
    board: boardOf(fields),
    search: {
      strategy: oneOf(STRATEGIES, fields.get("strategy") ?? HOME.search.strategy, "strategy"),
      first: oneOf(["yes", "no"], fields.get("first") ?? "no", "value of “first”") === "yes",
      seed: seedOf(fields.get("seed")),
    },
  };
}

function boardOf(fields: URLSearchParams): Board {
  const side = fields.get("size")?.match(/^(\d+)x\1$/)?.[1];
  if (side === undefined) throw new Error("it lacks a size such as “size=8x8”, and may have been cut short");
  // In an address, a plus stands for a space, unless some program on the way has escaped it.
  const squares = (name: string): string[] => fields.get(name)?.split(/[ +]/) ?? [];
  const board = readBoard(readSize(side), squares("queens"), squares("blocked"));
  if (board.queens.length > board.size) throw new Error("it has more queens than the board has columns");
  return board;
}

function seedOf(text: string | null): number {
  if (text === null) return HOME.search.seed;
  if (!/^\d{1,9}$/.test(text)) throw new Error("a seed is a whole number of up to nine digits");
  return Number(text);
}

function oneOf<Name extends string>(names: readonly Name[], given: string, what: string): Name {
  const found = names.find((name) => name === given);
  const shown = given.length > 30 ? `${given.slice(0, 30)}…` : given;
  if (found === undefined) throw new Error(`“${shown}” is no ${what} of this page`);
  return found;
}
