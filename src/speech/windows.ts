import { range } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import { LIP_RATE } from "../lips/columns.js";
import { WINDOW } from "./sync-features.js";
import type { Rows } from "./sync-inputs.js";

/** A long take is read a minute at a time, so that its length does not set the memory needed. */
const LONGEST_STRETCH = 60 * LIP_RATE;
const LONGEST_HOP = LIP_RATE;

export function spanOf({ first, count }: Rows): Span {
  return { start: first / LIP_RATE, end: (first + count) / LIP_RATE };
}

/** The rows in equal parts that are short enough to hold. */
export function stretchesOf({ first, count }: Rows): Rows[] {
  const parts = Math.ceil(count / LONGEST_STRETCH);
  const edge = (i: number): number => Math.round((i * count) / parts);
  return range(parts).map((i) => ({ first: first + edge(i), count: edge(i + 1) - edge(i) }));
}

/** Sliding windows over this many rows, or one where there are too few, each with the rows that it is nearest to. */
export function slidingWindows(rows: number, seconds = WINDOW): { window: Rows; nearest: Rows }[] {
  const count = Math.min(rows, Math.round(seconds * LIP_RATE));
  const hops = Math.ceil((rows - count) / LONGEST_HOP);
  const hop = (rows - count) / Math.max(1, hops);
  const edge = (i: number): number => (i === 0 ? 0 : i > hops ? rows : Math.round(count / 2 + (i - 0.5) * hop));
  return range(hops + 1).map((i) => ({
    window: { first: Math.round(i * hop), count },
    nearest: { first: edge(i), count: edge(i + 1) - edge(i) },
  }));
}
