// Weights in the layouts that the kernels in assembly/network read.
import { FEATURE_BITS, SLOPE_BITS, WEIGHT_BITS } from "../../assembly/network/constants.js";
import type { Convolution } from "./float-graph.js";

const LANES = 8;

/** Channels are filled up with zeros to whole vectors. */
export function paddedChannels(count: number): number {
  return Math.ceil(count / LANES) * LANES;
}

// Buffer's writers throw on a value that does not fit.

function words(count: number, bits: number, valueAt: (index: number) => number | undefined): Buffer {
  const bytes = Buffer.alloc(2 * count);
  for (let i = 0; i < count; i++) bytes.writeInt16LE(Math.round((valueAt(i) ?? 0) * (1 << bits)), 2 * i);
  return bytes;
}

function biases(values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * LANES);
  const rounding = 1 << (WEIGHT_BITS - 1);
  for (const [i, value] of values.entries()) {
    bytes.writeInt32LE(Math.round(value * (1 << (FEATURE_BITS + WEIGHT_BITS))) + rounding, 4 * i);
  }
  return bytes;
}

/** `inputs` is even, and no less than the length of a row. */
export function packPointwise({ rows, bias }: Convolution, inputs: number): Buffer {
  const parts: Buffer[] = [];
  for (let first = 0; first < rows.length; first += LANES) {
    const weightAt = (i: number) => rows[first + ((i >> 1) % LANES)]?.[2 * Math.floor(i / (2 * LANES)) + (i & 1)];
    parts.push(biases(bias.slice(first, first + LANES)), words(LANES * inputs, WEIGHT_BITS, weightAt));
  }
  return Buffer.concat(parts);
}

export function packDepthwise(rows: number[][]): Buffer {
  const channels = paddedChannels(rows.length);
  return words(9 * channels, WEIGHT_BITS, (i) => rows[i % channels]?.[Math.floor(i / channels)]);
}

export function packSlopes(slopes: number[]): Buffer {
  return words(paddedChannels(slopes.length), SLOPE_BITS, (i) => slopes[i]);
}
