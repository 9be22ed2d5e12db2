export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** Zero for no values. */
export function mean(values: ArrayLike<number>): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

/** The value below which this share of them lies. Zero for no values. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(share * values.length))] ?? 0;
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** The index of the first greatest value, or -1 for no values. */
export function argMax(values: ArrayLike<number>): number {
  let best = values.length === 0 ? -1 : 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

/** To the four digits that fitted numbers are stored with. */
export function rounded(value: number): number {
  return Number(value.toPrecision(4));
}

/** Seconds, rounded so that a frame has one time however it was reached. */
export function inMicroseconds(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}
