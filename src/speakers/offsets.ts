// The paper's joint distribution of how speaker changes lie about transitions.
import { range, sum } from "../core/numbers.js";

const BIN_SECONDS = 0.5;
/** The middle bin is centred on no offset, so they reach about four seconds each way. */
export const OFFSET_BINS = 17;
/** A change is located to within this many bins. */
const WINDOW_BINS = 1;

function binOf(offset: number): number {
  return Math.round(offset / BIN_SECONDS) + (OFFSET_BINS - 1) / 2;
}

/** The share of the offsets in each bin. */
export function offsetShares(offsets: number[]): number[] {
  const bins = offsets.map(binOf);
  return range(OFFSET_BINS).map((bin) => bins.filter((its) => its === bin).length / offsets.length);
}

/** From 0 to 1: how likely a speaker change is in a window at this offset, against the likeliest window. */
export function offsetSupport(shares: number[], offset: number): number {
  const around = (bin: number): number => sum(shares.filter((_, its) => Math.abs(its - bin) <= WINDOW_BINS));
  return around(binOf(offset)) / Math.max(1e-9, ...range(OFFSET_BINS).map(around));
}
