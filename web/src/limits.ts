// What the page takes. The command goes further, and the manual has both.

import { figure } from "./words.ts";

// Each square is an element of the page.
export const MAX_SIZE = 100;

// Every square of the largest board fits.
export const MAX_LINK_CHARACTERS = 100_000;

// A list is held in memory twice before it is saved.
export const MAX_DOWNLOADED_ENTRIES = 35_000_000;

export const MAX_CHECKED_BYTES = 50_000_000;

export function readSize(text: string): number {
  const size = /^\d+$/.test(text) ? Number(text) : 0;
  if (size < 1) throw new Error("the size of a board is a whole number from 1 up, such as 8");
  if (size > MAX_SIZE)
    throw new Error(`this page takes boards up to n = ${figure(MAX_SIZE)}; the command goes further`);
  return size;
}
