// A print sums what the steps of some speech say of its voice, so the print of two stretches is the sum of theirs.
import { STEP_RATE } from "./steps.js";

export type VoicePrint = Float32Array;

// A print holds, each weighted by how much its step counts: the voice network's point, the first MFCCs (which tell
// microphones and rooms apart), how voiced the step is, its pitch times that, the peak and floor around it, and one.
// Last comes the number of steps of speech.
export const VOICE_DIMENSIONS = 24;
export const TONE = VOICE_DIMENSIONS;
export const TONE_DIMENSIONS = 12;
export const PITCHED = TONE + TONE_DIMENSIONS;
export const PITCH_SUM = PITCHED + 1;
export const PEAK = PITCHED + 2;
export const FLOOR = PITCHED + 3;
export const WEIGHT = PITCHED + 4;
export const STEPS = PITCHED + 5;
export const PRINT_SIZE = PITCHED + 6;

/** With this many steps, chance accounts for half of a print. */
const HALF_RELIABLE_STEPS = 25;

export const LIKENESS_CUES = 7;

export function addPrints(a: VoicePrint, b: VoicePrint): VoicePrint {
  const total = a.slice();
  for (let i = 0; i < PRINT_SIZE; i++) total[i] += b[i];
  return total;
}

export function secondsOf(print: VoicePrint): number {
  return print[STEPS] / STEP_RATE;
}

/** From 0 towards 1, and a half at `half`. */
export function saturated(value: number, half: number): number {
  return value / (value + half);
}

/** From 0 to 1: how far a comparison of the two can be trusted. */
export function reliability(a: VoicePrint, b: VoicePrint): number {
  return Math.sqrt(saturated(a[STEPS], HALF_RELIABLE_STEPS) * saturated(b[STEPS], HALF_RELIABLE_STEPS));
}

/** How far apart two prints' means of one value lie. */
export function meanGap(a: VoicePrint, b: VoicePrint, value: number, weight = WEIGHT): number {
  return Math.abs(a[value] / (a[weight] + 1e-3) - b[value] / (b[weight] + 1e-3));
}

/** Distances between two prints, crossed with their reliability: a likelihood ratio is nearly linear in these. */
export function likenessCues(a: VoicePrint, b: VoicePrint): number[] {
  let product = 0;
  let squareA = 1e-9;
  let squareB = 1e-9;
  for (let i = 0; i < VOICE_DIMENSIONS; i++) {
    product += a[i] * b[i];
    squareA += a[i] * a[i];
    squareB += b[i] * b[i];
  }
  let toneSquare = 0;
  for (let i = TONE; i < PITCHED; i++) toneSquare += meanGap(a, b, i) * meanGap(a, b, i);
  const distance = 1 - product / Math.sqrt(squareA * squareB);
  const trust = reliability(a, b);
  return [
    trust,
    trust * trust * trust,
    trust * distance,
    trust * saturated(distance, 0.4),
    trust * trust * trust * saturated(distance, 0.4),
    trust * saturated(meanGap(a, b, PITCH_SUM, PITCHED), 1.2),
    trust * saturated(Math.sqrt(toneSquare), 2.5),
  ];
}
