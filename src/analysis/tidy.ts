const MICROSECONDS = 1e6;

/** A copy of plain data with its numbers to six places, which is finer than any clock and short enough to read. */
export function tidy<T>(data: T): T {
  const round = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Math.round(value * MICROSECONDS) / MICROSECONDS : value;
  return JSON.parse(JSON.stringify(data, round));
}
