import { inMicroseconds } from "../core/numbers.js";

/** A copy of plain data with its numbers to six places, which is finer than any clock and short enough to read. */
export function tidy<T>(data: T): T {
  const round = (_: string, value: unknown): unknown => (typeof value === "number" ? inMicroseconds(value) : value);
  return JSON.parse(JSON.stringify(data, round));
}
