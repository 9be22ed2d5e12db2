import type { Wasm } from "../kernels/wasm.js";

/** A dense layer as stored. It has one output for each bias. */
export interface StoredLayer {
  /** One character a weight, input by input: its place in WEIGHT_DIGITS, less 32, times `scale`. */
  weights: string;
  scale: number;
  bias: number[];
}

export interface Layer {
  weights: Float32Array;
  bias: Float32Array;
}

export const WEIGHT_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

export function unpackLayer({ weights, scale, bias }: StoredLayer): Layer {
  const values = new Float32Array(weights.length);
  for (let i = 0; i < values.length; i++) values[i] = (WEIGHT_DIGITS.indexOf(weights[i]) - 32) * scale;
  return { weights: values, bias: Float32Array.from(bias) };
}

/**
 * Runs `rows` inputs through the layers, with a rectifier after each but the last (whose widths are multiples of
 * four). Returns where each layer's output lies in newly allocated memory.
 */
export function forward(wasm: Wasm, layers: readonly Layer[], input: number, rows: number): number[] {
  let previous = input;
  return layers.map(({ weights, bias }, index) => {
    const width = bias.length;
    const out = wasm.allocate(rows * width * 4);
    wasm.kernels.matmul(previous, wasm.store(weights), wasm.store(bias), out, rows, weights.length / width, width);
    if (index < layers.length - 1) wasm.kernels.rectify(out, rows * width);
    previous = out;
    return out;
  });
}

/** `write` fills in the inputs where the kernel reads them: in a copy, an hour's would be 200 MB of garbage. */
export function runNetwork(
  wasm: Wasm,
  layers: readonly Layer[],
  rows: number,
  write: (inputs: Float32Array) => void,
): Float32Array {
  const last = layers.length - 1;
  const count = (rows * layers[0].weights.length) / layers[0].bias.length;
  return wasm.scoped(() => {
    const inputs = wasm.allocate(4 * count);
    write(wasm.f32(inputs, count));
    const outputs = forward(wasm, layers, inputs, rows);
    return wasm.f32(outputs[last], rows * layers[last].bias.length).slice();
  });
}
