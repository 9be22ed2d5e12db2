import { range } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";
import { correlate } from "../learning/correlation.js";
import { type Layer, runNetwork } from "../learning/network.js";
import {
  type InputShape,
  LIP_INPUT,
  MOST_LAG,
  type Rows,
  SOUND_INPUT,
  STEPS_PER_ROW,
  writeInputs,
} from "./sync-inputs.js";

/** How many curves each network draws. */
export const CURVES = 16;

const EXTRA_ROWS = (2 * MOST_LAG) / STEPS_PER_ROW;

function curvesOf(
  wasm: Wasm,
  layers: Layer[],
  padded: Float32Array,
  shape: InputShape,
  rows: Rows,
  every: number,
): Float32Array {
  return runNetwork(wasm, layers, rows.count, (inputs) => writeInputs(padded, shape, rows, every, inputs));
}

export function lipCurves(wasm: Wasm, network: Layer[], lips: Float32Array): Float32Array {
  const count = lips.length / LIP_INPUT.columns - 2 * LIP_INPUT.reach;
  return curvesOf(wasm, network, lips, LIP_INPUT, { first: 0, count }, 1);
}

/** The sound's curves at the lips' rate, once for each step within a row. */
export function soundCurves(wasm: Wasm, network: Layer[], sound: Float32Array): Float32Array[] {
  const count = (sound.length / SOUND_INPUT.columns - 2 * SOUND_INPUT.reach) / STEPS_PER_ROW;
  return range(STEPS_PER_ROW).map((first) =>
    curvesOf(wasm, network, sound, SOUND_INPUT, { first, count }, STEPS_PER_ROW),
  );
}

/** The correlation of some rows of the lips' curves with the sound's, at each lag from -MOST_LAG to MOST_LAG. */
export function lagCorrelations(
  wasm: Wasm,
  lips: Float32Array,
  sound: Float32Array[],
  { first, count }: Rows,
): Float32Array {
  return wasm.scoped(() => {
    const stored = (curves: Float32Array, rows: number): number =>
      wasm.store(curves.subarray(first * CURVES, (first + rows) * CURVES));
    const window = { pointer: stored(lips, count), count: 1, stride: 0 };
    const phases = sound.map((curves) => {
      const shifts = { pointer: stored(curves, count + EXTRA_ROWS), count: EXTRA_ROWS + 1, stride: CURVES };
      return correlate(wasm, window, shifts, count * CURVES);
    });
    return new Float32Array(2 * MOST_LAG + 1).map((_, i) => phases[i % STEPS_PER_ROW][Math.floor(i / STEPS_PER_ROW)]);
  });
}

/** Each row's share of the correlation at one lag, scaled so that their mean is the correlation of all of them. */
export function rowAgreements(lips: Float32Array, sound: Float32Array[], lag: number): Float32Array {
  const step = lag + MOST_LAG;
  const heard = sound[step % STEPS_PER_ROW].subarray(Math.floor(step / STEPS_PER_ROW) * CURVES);
  const products = new Float32Array(lips.length / CURVES);
  let [lipPower, soundPower] = [0, 0];
  for (let at = 0; at < lips.length; at++) {
    products[Math.floor(at / CURVES)] += lips[at] * heard[at];
    lipPower += lips[at] * lips[at];
    soundPower += heard[at] * heard[at];
  }
  const scale = products.length / Math.sqrt(lipPower * soundPower + 1e-9);
  return products.map((product) => product * scale);
}
