import { range } from "../core/numbers.js";
import type { Random } from "../core/random.js";
import type { Wasm } from "../kernels/wasm.js";
import { forward, type Layer, type StoredLayer, WEIGHT_DIGITS } from "./network.js";

export interface Schedule {
  updates: number;
  /** The greatest learning rate. It rises for a twentieth of the updates, then falls to zero. */
  rate: number;
  weightDecay: number;
}

export interface Batch {
  /** Rows for each network. */
  inputs: Float32Array[];
  /** Turns each network's outputs, in place, into the gradient of the loss. It must not allocate WASM memory. */
  differentiate(outputs: Float32Array[]): void;
}

/** An unfitted network of these widths, from its input to its output. */
export function randomNetwork(random: Random, widths: number[]): Layer[] {
  return widths.slice(1).map((width, i) => ({
    weights: Float32Array.from(range(widths[i] * width), () => random.normal() / Math.sqrt(widths[i])),
    bias: new Float32Array(width),
  }));
}

/** One AdamW optimiser, which moves `values` a step each time that it is called. */
export function adam(values: Float32Array, weightDecay: number): (gradient: Float32Array, rate: number) => void {
  const means = new Float64Array(values.length);
  const squares = new Float64Array(values.length);
  let seen = 0;
  return (gradient, rate) => {
    seen += 0.01 * (1 - seen);
    for (let i = 0; i < values.length; i++) {
      // The tiny terms keep dead units out of denormal numbers, which are slow.
      means[i] += 0.1 * (gradient[i] + 1e-20 - means[i]);
      squares[i] += 0.01 * (gradient[i] * gradient[i] + 1e-20 - squares[i]);
      values[i] -= rate * (means[i] / (Math.sqrt(squares[i] / seen) + 1e-8) + weightDecay * values[i]);
    }
  };
}

/** Each layer's gradient. `values` points at the input, then at each layer's output, the last one's being its error. */
function backward(wasm: Wasm, layers: Layer[], values: number[], rows: number): Layer[] {
  const { matmul, transpose } = wasm.kernels;
  const transposed = (matrix: number, height: number, width: number): number => {
    const out = wasm.allocate(height * width * 4);
    transpose(matrix, height, width, out);
    return out;
  };
  const ones = wasm.store(new Float32Array(rows).fill(1));
  const gradients: Layer[] = [];
  let errors = values[layers.length];
  for (let i = layers.length - 1; i >= 0; i--) {
    const outer = layers[i].bias.length;
    const inner = layers[i].weights.length / outer;
    const out = wasm.allocate((inner + 1) * outer * 4);
    matmul(transposed(values[i], rows, inner), errors, 0, out, inner, rows, outer);
    matmul(ones, errors, 0, out + inner * outer * 4, 1, rows, outer);
    const both = wasm.f32(out, (inner + 1) * outer);
    gradients[i] = { weights: both.slice(0, -outer), bias: both.slice(-outer) };
    if (i === 0) break;
    const earlier = wasm.allocate(rows * inner * 4);
    matmul(errors, transposed(wasm.store(layers[i].weights), inner, outer), 0, earlier, rows, outer, inner);
    const [bits, active] = [wasm.i32(earlier, rows * inner), wasm.i32(values[i], rows * inner)];
    // Errors pass only where the rectifier did. A mask avoids a branch that cannot be predicted.
    for (let at = 0; at < bits.length; at++) bits[at] &= -(active[at] & 0x7fffffff) >> 31;
    errors = earlier;
  }
  return gradients;
}

/** Fits, in place, one network or several that share a loss. */
export function fitNetworks(wasm: Wasm, networks: Layer[][], schedule: Schedule, nextBatch: () => Batch): void {
  const optimisers = networks.map((layers) =>
    layers.map(({ weights, bias }) => ({ weights: adam(weights, schedule.weightDecay), bias: adam(bias, 0) })),
  );
  for (let update = 0; update < schedule.updates; update++) {
    const progress = (update + 0.5) / schedule.updates;
    const rate = schedule.rate * Math.min(20 * progress, 1 - progress);
    const { inputs, differentiate } = nextBatch();
    wasm.scoped(() => {
      const passes = networks.map((layers, n) => {
        const rows = (inputs[n].length * layers[0].bias.length) / layers[0].weights.length;
        const input = wasm.store(inputs[n]);
        const values = [input, ...forward(wasm, layers, input, rows)];
        return { layers, rows, values, outputs: rows * layers[layers.length - 1].bias.length };
      });
      differentiate(passes.map(({ layers, values, outputs }) => wasm.f32(values[layers.length], outputs)));
      for (const [n, { layers, rows, values }] of passes.entries()) {
        for (const [i, gradient] of backward(wasm, layers, values, rows).entries()) {
          optimisers[n][i].weights(gradient.weights, rate);
          optimisers[n][i].bias(gradient.bias, rate);
        }
      }
    });
  }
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
