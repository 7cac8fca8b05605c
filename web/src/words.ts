// Numbers and messages, for people.

import type { Board, Square } from "./library.ts";

export const figure = (number: number | bigint): string => number.toLocaleString("en");

export const plural = (number: number | bigint, noun: string): string =>
  `${figure(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;

// Writes `2.4e117` as `2.4×10¹¹⁷`.
export const withPowerOfTen = (text: string): string =>
  text.replace(
    /e(\d+)/,
    (_, power: string) => `×10${power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)))}`,
  );

// The library's messages are clauses.
export const sentence = (clause: string): string => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const squareName = ({ row, column }: Square): string => `row ${row}, column ${column}`;

export const listOfRows = (rows: number[]): string => `[${rows.join(", ")}]`;

export function describeBoard({ size, queens, blocked }: Board): string {
  const clues = [
    ...(queens.length > 0 ? [plural(queens.length, "fixed queen")] : []),
    ...(blocked.length > 0 ? [plural(blocked.length, "blocked square")] : []),
  ];
  return `${size}×${size}, ${clues.join(" and ") || "empty"}`;
}
