// A print sums what the steps of some speech say of its voice, so the print of two stretches is the sum of theirs.
import { STEP_RATE } from "./steps.js";

export type VoicePrint = Float32Array;

/** A print starts with the voice network's point, weighted by how much each step counts. */
export const VOICE_DIMENSIONS = 24;
/** Then come the sum of those weights, the number of steps of speech, and weighted sums of their peaks and floors. */
export const WEIGHT = VOICE_DIMENSIONS;
export const STEPS = WEIGHT + 1;
export const PEAK = WEIGHT + 2;
export const FLOOR = WEIGHT + 3;
export const PRINT_SIZE = WEIGHT + 4;

/** With this many steps, chance accounts for half of a print. */
const HALF_RELIABLE_STEPS = 25;

export const LIKENESS_CUES = 4;

export function addPrints(a: VoicePrint, b: VoicePrint): VoicePrint {
  const total = a.slice();
  for (let i = 0; i < PRINT_SIZE; i++) total[i] += b[i];
  return total;
}

export function secondsOf(print: VoicePrint): number {
  return print[STEPS] / STEP_RATE;
}

/** From 0 to 1: how far a comparison of the two can be trusted. */
export function reliability(a: VoicePrint, b: VoicePrint): number {
  return Math.sqrt((a[STEPS] / (a[STEPS] + HALF_RELIABLE_STEPS)) * (b[STEPS] / (b[STEPS] + HALF_RELIABLE_STEPS)));
}

/** The cosine between two prints, crossed with its reliability: a likelihood ratio is nearly linear in these. */
export function likenessCues(a: VoicePrint, b: VoicePrint): number[] {
  let product = 0;
  let squareA = 1e-9;
  let squareB = 1e-9;
  for (let i = 0; i < VOICE_DIMENSIONS; i++) {
    product += a[i] * b[i];
    squareA += a[i] * a[i];
    squareB += b[i] * b[i];
  }
  const cosine = product / Math.sqrt(squareA * squareB);
  const trust = reliability(a, b);
  return [cosine * trust, trust, cosine * trust * trust * trust, trust * trust * trust];
}
