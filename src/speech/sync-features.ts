import { argMax, clamp, mean, quantile } from "../core/numbers.js";
import { LIP_RATE } from "../lips/columns.js";
import { MOST_LAG, type Rows, STEP_RATE, type SyncInputs } from "./sync-inputs.js";

/** Seconds: the paper's window. */
export const WINDOW = 5;
export const SYNC_FEATURES = 7;

/** What a second's distance from the expected offset costs, in correlation times the root of seconds. */
const LAG_COST = 0.6;
/** Steps. A file that is further out of sync than this may be out by any amount. */
const COSTLY_LAGS = 8;
/** Steps from the best lag, beyond which a correlation shows what chance alone gives. */
const PEAK_REACH = 3;
/** Patch pixels a row. Lips that move by this much may be talking, and more is no further evidence. */
const TALKING_MOTION = 0.17;
/** Where sync shows clearly, and where it hardly can: by the range of the sound's log energy, and the face's size. */
const CLEAR = { range: 3.5, size: 0.2 };
const MURKY = { range: 1, size: 0.08 };

/** How fast the lips part and close, in patch pixels a row. */
export function lipMotion(openings: Float32Array, { first, count }: Rows): number {
  return mean(openings.subarray(first + 1, first + count).map((opening, i) => Math.abs(opening - openings[first + i])));
}

export function isStill(openings: Float32Array, window: Rows): boolean {
  return lipMotion(openings, window) < TALKING_MOTION / 4;
}

/** Correlations vary by chance less over more rows, by this factor. */
function weightOf(rows: number): number {
  return Math.sqrt(clamp(rows / LIP_RATE, 0.1, WINDOW));
}

/** The likeliest lag, in steps, given the correlation at each over this many rows, and how far it stands above chance. */
export function bestLag(correlations: Float32Array, rows: number, expectedLag: number): { lag: number; score: number } {
  const cost = (lag: number): number => (LAG_COST * Math.min(COSTLY_LAGS, Math.abs(lag - expectedLag))) / STEP_RATE;
  const scores = correlations.map((value, i) => value * weightOf(rows) - cost(i - MOST_LAG));
  const best = argMax(scores);
  return { lag: best - MOST_LAG, score: scores[best] };
}

/** From 0 to 1: how far loud noise or a small face would hide true sync, so that its absence proves less. */
function murkOf({ energies, size }: Pick<SyncInputs, "energies" | "size">, { first, count }: Rows): number {
  const heard = energies.subarray(first, first + count);
  const measured = { range: quantile(heard, 0.9) - quantile(heard, 0.1), size };
  const shares = (["range", "size"] as const).map((key) => (CLEAR[key] - measured[key]) / (CLEAR[key] - MURKY[key]));
  return clamp(Math.max(...shares), 0, 1);
}

/** The first stage's features for one window, whose correlations these are, and the lag that they hold for. */
export function syncFeatures(
  correlations: Float32Array,
  inputs: Omit<SyncInputs, "lips" | "sound">,
  window: Rows,
  expectedLag: number,
): { lag: number; features: number[] } {
  const weight = weightOf(window.count);
  const { lag, score } = bestLag(correlations, window.count, expectedLag);
  const chance = correlations.filter((_, i) => Math.abs(i - MOST_LAG - lag) > PEAK_REACH).map((value) => value * value);
  const contrast = score / (weight * Math.sqrt(mean(chance)) + 0.1);
  const stillness = Math.max(0, 1 - lipMotion(inputs.openings, window) / TALKING_MOTION);
  const murk = murkOf(inputs, window);
  return { lag, features: [score, score * weight, contrast, weight, stillness, murk, murk * score] };
}
