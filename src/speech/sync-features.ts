import { argMax, clamp, mean } from "../core/numbers.js";
import { innerDescent, LIP_COLUMNS, LIP_RATE } from "../lips/columns.js";
import { MOST_LAG, type Rows, STEP_RATE } from "./sync-inputs.js";

/** Seconds: the paper's window. */
export const WINDOW = 5;
export const SYNC_FEATURES = 5;

/** What a second's distance from the expected offset costs, in correlation times the root of seconds. */
const LAG_COST = 0.45;
/** Steps from the best lag, beyond which a correlation shows what chance alone gives. */
const PEAK_REACH = 3;
/** Patch pixels a row. Lips that move by this much may be talking, and more is no further evidence. */
const TALKING_MOTION = 0.25;

/** How far the lips have parted at each row, in patch pixels from where they began. */
export function lipOpenings(lips: Float32Array): Float32Array {
  return new Float32Array(lips.length / LIP_COLUMNS).map((_, row) => {
    const descent = (cellRow: number): number => lips[row * LIP_COLUMNS + innerDescent(cellRow)];
    return (descent(2) + descent(3) - descent(0) - descent(1)) / 2;
  });
}

/** From 0 for a photograph to 1 for lips that move as much as a speaker's. */
export function lipMotion(openings: Float32Array, { first, count }: Rows): number {
  const steps = openings
    .subarray(first + 1, first + count)
    .map((opening, i) => Math.abs(opening - openings[first + i]));
  return Math.min(1, Math.sqrt(mean(steps) / TALKING_MOTION));
}

/** The likeliest lag, in steps, given the correlation at each, and the first stage's features there. */
export function syncFeatures(
  correlations: Float32Array,
  rows: number,
  motion: number,
  expectedLag: number,
): { lag: number; features: number[] } {
  const weight = Math.sqrt(clamp(rows / LIP_RATE, 0.1, WINDOW));
  const scores = correlations.map(
    (value, i) => value * weight - (LAG_COST * Math.abs(i - MOST_LAG - expectedLag)) / STEP_RATE,
  );
  const best = argMax(scores);
  const chance = correlations.filter((_, i) => Math.abs(i - best) > PEAK_REACH).map((value) => value * value);
  const contrast = scores[best] / (weight * Math.sqrt(mean(chance)) + 0.1);
  return { lag: best - MOST_LAG, features: [scores[best], scores[best] * weight, contrast, weight, motion] };
}
