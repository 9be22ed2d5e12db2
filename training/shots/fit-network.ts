import { sum } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { adam } from "../../src/learning/fit-network.js";
import { MEASURES } from "../../src/shots/change-meter.js";
import {
  CHANNELS,
  CONTEXT,
  DISTANCES,
  LAYER_SHAPES,
  type Layer,
  type NetworkWeights,
  OUTPUTS,
  runLayers,
  storeLayers,
  TAPS,
  WEIGHT_STEP,
} from "../../src/shots/network.js";
import { CUT, type Examples, UNKNOWN } from "./examples.js";

const STEPS = 30000;
const STRETCHES = 4;
const STRETCH_TICKS = 160;
const LEARNING_RATE = 0.006;
const WEIGHT_DECAY = 0.03;
/** A cut is one tick and a gradual transition many, yet each counts once. */
const CUT_WEIGHT = 3;

function transposed(wasm: Wasm, matrix: number, rows: number, columns: number): number {
  const pointer = wasm.allocate(4 * rows * columns);
  wasm.kernels.transpose(matrix, rows, columns, pointer);
  return pointer;
}

/** The slope of the cross-entropy by each log-odds. */
function lossSlopes(odds: Float32Array, classes: Uint8Array): Float32Array {
  return odds.map((value, i) => {
    const [row, output] = [Math.floor(i / OUTPUTS), i % OUTPUTS];
    const truth = classes[CONTEXT + row];
    if (truth === UNKNOWN) return 0;
    const chance = 1 / (Math.exp(-value) + 1 + Math.exp(odds[row * OUTPUTS + 1 - output] - value));
    return (chance - (truth === output ? 1 : 0)) * (truth === CUT ? CUT_WEIGHT : 1);
  });
}

/** Back-propagation: the slope of the loss by each layer's weights. */
export function gradients(wasm: Wasm, layers: Layer[], { measures, classes }: Examples): Float32Array[] {
  const values = runLayers(wasm, layers, wasm.store(measures), classes.length);
  let rows = classes.length - 2 * CONTEXT;
  let slopes = lossSlopes(wasm.f32(values[layers.length], rows * OUTPUTS), classes);
  const result: Float32Array[] = [];
  for (let i = layers.length - 1; i >= 0; i--) {
    const { inputs, outputs, pointer } = layers[i];
    const distance = DISTANCES[i - 1] ?? 0;
    const after = wasm.f32(values[i + 1], slopes.length);
    rows += 2 * distance;
    let products = slopes;
    if (distance) {
      const before = wasm.f32(values[i] + 4 * distance * CHANNELS, slopes.length);
      products = new Float32Array(rows * outputs);
      for (let at = 0; at < slopes.length; at++) {
        if (after[at] <= before[at]) continue;
        const first = TAPS * at - (TAPS - 1) * (at % CHANNELS);
        for (let tap = 0; tap < TAPS; tap++) products[first + tap * (distance * outputs + CHANNELS)] = slopes[at];
      }
    } else if (i === 0) {
      for (let at = 0; at < slopes.length; at++) if (after[at] <= 0) products[at] = 0;
    }
    const stored = wasm.store(products);
    const gradient = wasm.allocate(4 * (inputs + 1) * outputs);
    const ones = wasm.store(new Float32Array(rows).fill(1));
    wasm.kernels.matmul(transposed(wasm, values[i], rows, inputs), stored, 0, gradient, inputs, rows, outputs);
    wasm.kernels.matmul(ones, stored, 0, gradient + 4 * inputs * outputs, 1, rows, outputs);
    result[i] = wasm.f32(gradient, (inputs + 1) * outputs).slice();
    if (i === 0) break;
    const back = wasm.allocate(4 * rows * inputs);
    wasm.kernels.matmul(stored, transposed(wasm, pointer, inputs, outputs), 0, back, rows, outputs, inputs);
    const earlier = wasm.f32(back, rows * inputs).slice();
    if (distance) for (let at = 0; at < slopes.length; at++) earlier[at + distance * CHANNELS] += slopes[at];
    slopes = earlier;
  }
  return result;
}

/** Stretches from random reels, end to end, less the measures' means. Ticks that see across a join are left out. */
function drawBatch(random: Random, reels: Examples[], means: Float64Array): Examples {
  const measures = new Float32Array(STRETCHES * STRETCH_TICKS * MEASURES);
  const classes = new Uint8Array(STRETCHES * STRETCH_TICKS).fill(UNKNOWN);
  for (let at = 0; at < classes.length; at += STRETCH_TICKS) {
    const reel = random.pick(reels);
    const from = random.below(Math.max(1, reel.classes.length - STRETCH_TICKS + 1));
    const to = Math.min(reel.classes.length, from + STRETCH_TICKS);
    measures.set(reel.measures.subarray(from * MEASURES, to * MEASURES), at * MEASURES);
    classes.set(reel.classes.subarray(from + CONTEXT, to - CONTEXT), at + CONTEXT);
  }
  for (let row = 0; row < measures.length; row += MEASURES)
    for (let c = 0; c < MEASURES; c++) measures[row + c] -= means[c];
  return { measures, classes };
}

function meansOf(reels: Examples[]): Float64Array {
  const totals = new Float64Array(MEASURES);
  let rows = 0;
  for (const { measures, classes } of reels) {
    for (let i = 0; i < measures.length; i++) totals[i % MEASURES] += measures[i];
    rows += classes.length;
  }
  return totals.map((total) => total / rows);
}

/** Fits the network, with a learning rate that falls to zero. */
export function fitNetwork(wasm: Wasm, reels: Examples[], steps = STEPS): NetworkWeights {
  const random = new Random(1);
  const means = meansOf(reels);
  const weights = LAYER_SHAPES.map(([inputs, outputs]) =>
    new Float32Array((inputs + 1) * outputs).map(() => (0.5 * random.normal()) / Math.sqrt(inputs)),
  );
  const optimisers = weights.map((values) => adam(values, WEIGHT_DECAY));
  for (let step = 1; step <= steps; step++) {
    const rate = LEARNING_RATE * Math.min(step / 200, 1 - step / steps);
    const slopes = wasm.scoped(() => gradients(wasm, storeLayers(wasm, weights), drawBatch(random, reels, means)));
    for (const [i, optimise] of optimisers.entries()) optimise(slopes[i], rate);
  }
  const fitted = weights.map((values) => Array.from(values, (weight) => Math.round(weight / WEIGHT_STEP)));
  // The first bias absorbs the means, so that a scan need not subtract them.
  for (let c = 0; c < CHANNELS; c++) {
    fitted[0][MEASURES * CHANNELS + c] -= Math.round(sum(means.map((mean, m) => mean * fitted[0][m * CHANNELS + c])));
  }
  return fitted;
}
