import { COLUMNS, ENERGY, MFCC_COUNT, PITCH, VOICING } from "../audio/features.js";
import { clamp } from "../core/numbers.js";
import { MIDDLE_PITCH, STEP_ROWS, STEP_VALUES, type Steps } from "./steps.js";

// After the MFCCs come these, each of the order of one.
const BELOW_PEAK = MFCC_COUNT;
const ABOVE_FLOOR = MFCC_COUNT + 1;
const PERIODICITY = MFCC_COUNT + 2;
/** From -1 to 1: whether the step has a pitch. */
export const VOICED = MFCC_COUNT + 3;
/** The pitch, and zero without one. */
export const VOICED_PITCH = MFCC_COUNT + 4;
const GLIDE = MFCC_COUNT + 5;
const RISE = MFCC_COUNT + 6;
export const VOICE_INPUTS = MFCC_COUNT + 7;

/** About how far each MFCC spreads in speech. */
const SPREADS = Float32Array.from({ length: MFCC_COUNT }, (_, k) => 0.6 + 8 / (k + 1.5));

/** What the voice network sees of `count` steps from `first`: VOICE_INPUTS values each. */
export function voiceInputs({ rows, peaks, floors }: Steps, first: number, count: number): Float32Array {
  const inputs = new Float32Array(count * VOICE_INPUTS);
  for (let step = first, at = 0; step < first + count; step++, at += VOICE_INPUTS) {
    const start = step * STEP_VALUES;
    for (let k = 0, from = start + 1; k < MFCC_COUNT; k++, from++) {
      const total = rows[from] + rows[from + COLUMNS] + rows[from + 2 * COLUMNS] + rows[from + 3 * COLUMNS];
      inputs[at + k] = total / STEP_ROWS / SPREADS[k];
    }
    let leastVoiced = 1;
    for (let i = 0, row = start; i < STEP_ROWS; i++, row += COLUMNS) {
      const energy = Math.max(rows[row + ENERGY], floors[step]);
      const voiced = clamp((rows[row + VOICING] - 0.4) / 0.4, 0, 1);
      leastVoiced = Math.min(leastVoiced, voiced);
      inputs[at + BELOW_PEAK] += (1 + (energy - peaks[step]) / 2) / STEP_ROWS;
      inputs[at + ABOVE_FLOOR] += ((energy - floors[step]) / 3 - 1.5) / STEP_ROWS;
      inputs[at + PERIODICITY] += rows[row + VOICING] - 0.7;
      inputs[at + VOICED] += (2 * voiced - 1) / STEP_ROWS;
      inputs[at + VOICED_PITCH] += voiced * (rows[row + PITCH] - MIDDLE_PITCH);
      inputs[at + RISE] += ((i < STEP_ROWS / 2 ? -1 : 1) * (energy - peaks[step])) / 3;
    }
    const glide = rows[start + STEP_VALUES - COLUMNS + PITCH] - rows[start + PITCH];
    inputs[at + GLIDE] = 15 * leastVoiced * clamp(glide, -0.15, 0.15);
  }
  return inputs;
}
