import { range } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { forward, type Layer, type StoredLayer, WEIGHT_DIGITS } from "../../src/speakers/network.js";

export interface Schedule {
  updates: number;
  /** The greatest learning rate. It rises for a twentieth of the updates, then falls to zero. */
  rate: number;
  weightDecay: number;
}

export interface Batch {
  inputs: Float32Array;
  /** Turns the network's outputs, in place, into the gradient of the loss. */
  differentiate(outputs: Float32Array): void;
}

/** Fits a network of these widths, from its input to its output, by AdamW. */
export function trainNetwork(
  wasm: Wasm,
  random: Random,
  widths: number[],
  schedule: Schedule,
  nextBatch: () => Batch,
): Layer[] {
  const layers = widths.slice(1).map((width, i) => ({
    weights: Float32Array.from(range(widths[i] * width), () => random.normal() / Math.sqrt(widths[i])),
    bias: new Float32Array(width),
  }));
  const optimisers = layers.map(({ weights, bias }) => ({
    weights: adam(weights, schedule.weightDecay),
    bias: adam(bias, 0),
  }));
  for (let update = 0; update < schedule.updates; update++) {
    const progress = (update + 0.5) / schedule.updates;
    const rate = schedule.rate * Math.min(20 * progress, 1 - progress);
    for (const [i, gradient] of gradients(wasm, layers, widths, nextBatch()).entries()) {
      optimisers[i].weights(gradient.weights, rate);
      optimisers[i].bias(gradient.bias, rate);
    }
  }
  return layers;
}

function adam(values: Float32Array, weightDecay: number): (gradient: Float32Array, rate: number) => void {
  const means = new Float64Array(values.length);
  const squares = new Float64Array(values.length);
  let seen = 0;
  return (gradient, rate) => {
    seen += 0.01 * (1 - seen);
    for (let i = 0; i < values.length; i++) {
      means[i] += 0.1 * (gradient[i] + 1e-20 - means[i]);
      squares[i] += 0.01 * (gradient[i] * gradient[i] + 1e-20 - squares[i]);
      values[i] -= rate * (means[i] / (Math.sqrt(squares[i] / seen) + 1e-8) + weightDecay * values[i]);
    }
  };
}

export function transposed(values: Float32Array, columns: number): Float32Array {
  const rows = values.length / columns;
  const out = new Float32Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) out[column * rows + row] = values[row * columns + column];
  }
  return out;
}

function gradients(wasm: Wasm, layers: Layer[], widths: number[], batch: Batch): Layer[] {
  const rows = batch.inputs.length / widths[0];
  const { matmul } = wasm.kernels;
  return wasm.scoped(() => {
    const input = wasm.store(batch.inputs);
    const values = [input, ...forward(wasm, layers, input, rows)];
    const ones = wasm.store(new Float32Array(rows).fill(1));
    let errors = values[layers.length];
    batch.differentiate(wasm.f32(errors, rows * widths[layers.length]));
    const result: Layer[] = [];
    for (let i = layers.length - 1; i >= 0; i--) {
      const [inner, outer] = [widths[i], widths[i + 1]];
      const out = wasm.allocate((inner + 1) * outer * 4);
      matmul(wasm.store(transposed(wasm.f32(values[i], rows * inner), inner)), errors, 0, out, inner, rows, outer);
      matmul(ones, errors, 0, out + inner * outer * 4, 1, rows, outer);
      const both = wasm.f32(out, (inner + 1) * outer);
      result[i] = { weights: both.slice(0, -outer), bias: both.slice(-outer) };
      if (i === 0) break;
      const earlier = wasm.allocate(rows * inner * 4);
      matmul(errors, wasm.store(transposed(layers[i].weights, outer)), 0, earlier, rows, outer, inner);
      const [bits, active] = [wasm.i32(earlier, rows * inner), wasm.i32(values[i], rows * inner)];
      // Errors pass only where the rectifier did. A mask avoids a branch that cannot be predicted.
      for (let at = 0; at < bits.length; at++) bits[at] &= -(active[at] & 0x7fffffff) >> 31;
      errors = earlier;
    }
    return result;
  });
}

/** Rounds weights to 64 levels, at the scale that loses least. */
export function packLayer({ weights, bias }: Layer): StoredLayer {
  const level = (weight: number, scale: number): number => Math.max(-32, Math.min(31, Math.round(weight / scale)));
  const error = (scale: number): number =>
    weights.reduce((total, w) => total + (w - scale * level(w, scale)) * (w - scale * level(w, scale)), 0);
  const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const scales = range(12).map((i) => Number((largest / (31 + 4 * i)).toPrecision(3)));
  const scale = scales.reduce((best, next) => (error(next) < error(best) ? next : best));
  return {
    weights: Array.from(weights, (weight) => WEIGHT_DIGITS[level(weight, scale) + 32]).join(""),
    scale,
    bias: Array.from(bias, (value) => Math.round(value * 100) / 100),
  };
}
