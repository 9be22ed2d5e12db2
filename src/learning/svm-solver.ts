import { mean, range } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";
import { packRows, type Svm, storeRbfVectors } from "./svm.js";

export interface Example {
  features: ArrayLike<number>;
  positive: boolean;
  /** How much an error on it costs. Default 1. */
  weight?: number;
}

export interface SvmOptions {
  /** The penalty for errors, C. */
  cost: number;
  /** The RBF kernel's gamma. Without it the kernel is linear. */
  gamma?: number;
}

const TOLERANCE = 1e-3;
const LEAST_CURVATURE = 1e-12;
const CACHED_VALUES = 1 << 25;
const MOST_STEPS_AN_EXAMPLE = 200;

/** Rows of the kernel matrix, with the recent ones kept. */
function kernelRows(wasm: Wasm, points: ArrayLike<number>[], gamma?: number): (i: number) => Float32Array {
  const count = points.length;
  const dimensions = points[0].length;
  const rows = wasm.store(packRows(points));
  const { blocks, kernels } = storeRbfVectors(wasm, points);
  const cache = new Map<number, Float32Array>();
  return (i) => {
    let row = cache.get(i);
    if (row) return row;
    const point = rows + i * dimensions * 4;
    if (gamma === undefined) wasm.kernels.linearScores(rows, count, dimensions, point, 0, kernels);
    else wasm.kernels.rbfKernels(point, dimensions, blocks, count, gamma, kernels);
    row = wasm.f32(kernels, count).slice();
    if (cache.size * count > CACHED_VALUES) cache.delete(cache.keys().next().value as number);
    cache.set(i, row);
    return row;
  };
}

/**
 * Sequential minimal optimisation of the dual, choosing each pair by its second-order gain. Multipliers carry their
 * example's sign, so that they sum to zero and each lies between its own bounds.
 */
function solveDual(examples: Example[], cost: number, kernelRow: (i: number) => Float32Array) {
  const count = examples.length;
  const upper = Float64Array.from(examples, ({ positive, weight = 1 }) => (positive ? cost * weight : 0));
  const lower = Float64Array.from(examples, ({ positive, weight = 1 }) => (positive ? 0 : -cost * weight));
  const gradient = Float64Array.from(examples, ({ positive }) => (positive ? 1 : -1));
  const diagonal = Float64Array.from(examples, (_, i) => kernelRow(i)[i]);
  const multipliers = new Float64Array(count);
  let highest = 0;
  let lowest = 0;
  for (let step = 0; step < MOST_STEPS_AN_EXAMPLE * count; step++) {
    let rising = -1;
    highest = -Infinity;
    for (let i = 0; i < count; i++) {
      if (gradient[i] > highest && multipliers[i] < upper[i]) [rising, highest] = [i, gradient[i]];
    }
    const risingRow = kernelRow(rising);
    let falling = -1;
    let bestGain = 0;
    let bestMove = 0;
    lowest = Infinity;
    for (let i = 0; i < count; i++) {
      if (multipliers[i] <= lower[i]) continue;
      if (gradient[i] < lowest) lowest = gradient[i];
      const slope = highest - gradient[i];
      if (slope <= 0) continue;
      const move = slope / Math.max(LEAST_CURVATURE, diagonal[rising] + diagonal[i] - 2 * risingRow[i]);
      if (slope * move > bestGain) [falling, bestGain, bestMove] = [i, slope * move, move];
    }
    if (highest - lowest < TOLERANCE) break;
    const roomUp = upper[rising] - multipliers[rising];
    const roomDown = multipliers[falling] - lower[falling];
    const move = Math.min(bestMove, roomUp, roomDown);
    multipliers[rising] = move === roomUp ? upper[rising] : multipliers[rising] + move;
    multipliers[falling] = move === roomDown ? lower[falling] : multipliers[falling] - move;
    const fallingRow = kernelRow(falling);
    for (let i = 0; i < count; i++) gradient[i] -= move * (risingRow[i] - fallingRow[i]);
  }
  const onMargin = gradient.filter((_, i) => multipliers[i] > lower[i] && multipliers[i] < upper[i]);
  return { multipliers, bias: onMargin.length > 0 ? mean(onMargin) : (highest + lowest) / 2 };
}

/** Fits a soft-margin SVM. Both classes must have examples. */
export function fitSvm(wasm: Wasm, examples: Example[], { cost, gamma }: SvmOptions): Svm {
  const points = examples.map(({ features }) => features);
  const { multipliers, bias } = wasm.scoped(() => solveDual(examples, cost, kernelRows(wasm, points, gamma)));
  const support = range(points.length).filter((i) => multipliers[i] !== 0);
  if (gamma === undefined) {
    const weights = range(points[0].length).map((d) => support.reduce((w, i) => w + multipliers[i] * points[i][d], 0));
    return { kernel: "linear", weights, bias };
  }
  const vectors = support.map((i) => Array.from(points[i]));
  return { kernel: "rbf", gamma, vectors, coefficients: support.map((i) => multipliers[i]), bias };
}
