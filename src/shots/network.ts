import type { Wasm } from "../kernels/wasm.js";
import { MEASURES } from "./change-meter.js";

// A small convolutional network along time. It mixes each tick's measures into a few channels, adds to them what
// the ticks at each of these distances hold, and ends in the log-odds of a cut and of a gradual transition.
export const CHANNELS = 16;
export const DISTANCES = [1, 2, 4, 8];
export const TAPS = 3;
export const OUTPUTS = 2;
/** How many ticks on each side of one inform its answer. */
export const CONTEXT = 15;
/** Weights are stored as whole numbers of this step. */
export const WEIGHT_STEP = 1 / 128;

/** For each layer, the rows of its matrix and then its bias. */
export type NetworkWeights = number[][];

export interface Layer {
  inputs: number;
  outputs: number;
  /** Its matrix and bias in WASM memory. */
  pointer: number;
}

export const LAYER_SHAPES = [
  [MEASURES, CHANNELS],
  ...DISTANCES.map(() => [CHANNELS, TAPS * CHANNELS]),
  [CHANNELS, OUTPUTS],
];

export function storeLayers(wasm: Wasm, weights: Float32Array[]): Layer[] {
  return LAYER_SHAPES.map(([inputs, outputs], i) => ({ inputs, outputs, pointer: wasm.store(weights[i]) }));
}

export function loadLayers(wasm: Wasm, weights: NetworkWeights): Layer[] {
  return storeLayers(
    wasm,
    weights.map((layer) => Float32Array.from(layer).map((weight) => weight * WEIGHT_STEP)),
  );
}

/**
 * Runs the network on rows of measures. Returns where each layer's input lies, and last the log-odds, which leave out
 * CONTEXT rows at each end. It allocates them, so call it within `wasm.scoped`.
 */
export function runLayers(wasm: Wasm, layers: Layer[], measures: number, count: number): number[] {
  let rows = count;
  const values = [measures];
  layers.forEach(({ inputs, outputs, pointer }, i) => {
    const out = wasm.allocate(4 * rows * outputs);
    wasm.kernels.matmul(values[i], pointer, pointer + 4 * inputs * outputs, out, rows, inputs, outputs);
    const distance = DISTANCES[i - 1];
    if (i === 0) {
      wasm.kernels.rectify(out, rows * outputs);
    } else if (distance) {
      rows -= 2 * distance;
      wasm.kernels.addTaps(values[i], out, rows, CHANNELS, distance);
    }
    values.push(out);
  });
  return values;
}
