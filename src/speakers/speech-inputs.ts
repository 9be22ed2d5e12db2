// What the speech detector sees: how level, pitch and spectrum move, and little of what the spectrum is.
import { COLUMNS, ENERGY, MFCC_COUNT, PITCH, VOICING } from "../audio/features.js";
import { MIDDLE_PITCH, STEP_ROWS, STEP_VALUES, type Steps } from "./steps.js";

const TRAITS = 16;
/** Each trait is averaged between each of these offsets, in steps, and the next. */
const CONTEXT = [-24, -10, -4, -1, 0, 1, 2, 5, 11, 25];

export const SPEECH_INPUTS = TRAITS * (CONTEXT.length - 1);
/** Steps that the inputs need on each side. */
export const SPEECH_REACH = 25;

/** Coefficients up to this one describe the formants; the rest, fine detail such as harmonics. */
const LAST_COARSE = 8;
const VOICED = 0.55;
/** Changes of log pitch from row to row: a note holds below the first, and a voice glides below the second. */
const HELD = 0.003;
const GLIDING = 0.06;

/** Adds one step's traits to `out`, from `at` on. Each is of the order of one. */
function addTraits({ rows, peaks, floors }: Steps, step: number, out: Float64Array, at: number): void {
  const floor = floors[step];
  for (let row = step * STEP_VALUES; row < (step + 1) * STEP_VALUES; row += COLUMNS) {
    const before = row - COLUMNS;
    const energy = Math.max(floor, rows[row + ENERGY]);
    const rise = Math.min(2, energy - Math.max(floor, rows[before + ENERGY]));
    const voicing = rows[row + VOICING];
    const glide = Math.abs(rows[row + PITCH] - rows[before + PITCH]);
    out[at] += (1 + (energy - peaks[step]) / 3) / STEP_ROWS;
    out[at + 1] += ((energy - floor) / 3 - 1) / STEP_ROWS;
    out[at + (rise > 0 ? 2 : 3)] += Math.min(2, Math.abs(rise));
    out[at + 4] += voicing - 0.6;
    if (voicing > VOICED && rows[before + VOICING] > VOICED) {
      out[at + 5] += (rows[row + PITCH] - MIDDLE_PITCH) / 2;
      if (glide < HELD) out[at + 6] += 1;
      else if (glide < GLIDING) out[at + 7] += Math.min(0.8, 40 * glide);
      else out[at + 8] += 1;
    }
  }
  const here = step * STEP_VALUES + COLUMNS;
  let coarseFlux = 0;
  let fineFlux = 0;
  let coarse = 0;
  let fine = 0;
  for (let k = 1; k <= MFCC_COUNT; k++) {
    const value = rows[here + k] + rows[here + COLUMNS + k];
    const flux = Math.abs(value - rows[here - STEP_VALUES + k] - rows[here - STEP_VALUES + COLUMNS + k]);
    if (k <= 3) out[at + 8 + k] += value / (k === 1 ? 24 : 12);
    if (k <= LAST_COARSE) {
      coarseFlux += flux;
      if (k > 3) coarse += Math.abs(value);
    } else {
      fineFlux += flux;
      fine += Math.abs(value);
    }
  }
  out[at + 12] += coarseFlux / 12 - 1.5;
  out[at + 13] += fineFlux / 8 - 2;
  out[at + 14] += coarse / 10 - 1.5;
  out[at + 15] += fine / 10 - 2;
}

/** SPEECH_INPUTS values for each step but the SPEECH_REACH at each end. */
export function speechInputs(
  steps: Steps,
  inputs: Float32Array = new Float32Array((steps.count - 2 * SPEECH_REACH) * SPEECH_INPUTS),
): Float32Array {
  // Row s holds the sum of the traits of the steps before s.
  const sums = new Float64Array((steps.count + 1) * TRAITS);
  for (let step = 1; step < steps.count; step++) {
    const at = (step + 1) * TRAITS;
    for (let trait = at; trait < at + TRAITS; trait++) sums[trait] = sums[trait - TRAITS];
    addTraits(steps, step, sums, at);
  }
  for (let step = SPEECH_REACH, at = 0; step < steps.count - SPEECH_REACH; step++) {
    for (let part = 1; part < CONTEXT.length; part++) {
      const from = (step + CONTEXT[part - 1]) * TRAITS;
      const to = (step + CONTEXT[part]) * TRAITS;
      const scale = TRAITS / (to - from);
      for (let trait = 0; trait < TRAITS; trait++) inputs[at++] = (sums[to + trait] - sums[from + trait]) * scale;
    }
  }
  return inputs;
}
