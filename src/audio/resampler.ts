import { sum } from "../core/numbers.js";
import { Scratch } from "../core/scratch.js";
import type { Wasm } from "../kernels/wasm.js";

/** The filter's length in samples of the lower rate. It passes 86% of that rate's band, and stops 50 dB at 114%. */
const FILTER_LENGTH = 24;
/** Odd pairs of rates need thousands of phases. Past this many, a sample takes the one just before its place. */
const MOST_PHASES = 640;

/** A low-pass filter of `taps` weights that sum to one, centred on `centre`. `cutoff` is in cycles a sample. */
export function lowPass({ kernels }: Wasm, taps: number, centre: number, cutoff: number): Float32Array {
  const weights = Float32Array.from({ length: taps }, (_, tap) => {
    const angle = 2 * Math.PI * (tap - centre);
    const hamming = 0.54 + 0.46 * kernels.cos(angle / taps);
    return hamming * (angle === 0 ? 1 : kernels.sin(angle * cutoff) / (angle * cutoff));
  });
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** Band-limited resampling of a stream, without delay: both rates' first samples fall at the same time. */
export class Resampler {
  readonly #wasm: Wasm;
  /** Each output lies `step` / `period` inputs after the one before. */
  readonly #step: number;
  readonly #period: number;
  readonly #taps: number;
  readonly #filters: Float32Array;
  readonly #outputs = new Scratch();
  /** The input from the next output's first tap on, and that output's fractional place, in 1 / `period`. */
  #pending = new Float32Array(0);
  #offset = 0;

  constructor(wasm: Wasm, fromRate: number, toRate: number) {
    const divisor = greatestCommonDivisor(fromRate, toRate);
    const shrink = Math.max(1, fromRate / toRate);
    this.#wasm = wasm;
    this.#step = fromRate / divisor;
    this.#period = toRate / divisor;
    const taps = 8 * Math.ceil((FILTER_LENGTH * shrink) / 8);
    const phases = Math.min(this.#period, MOST_PHASES);
    this.#taps = taps;
    this.#filters = new Float32Array(phases * taps);
    for (let phase = 0; phase < phases; phase++) {
      this.#filters.set(lowPass(wasm, taps, taps / 2 - 1 + phase / phases, 0.5 / shrink), phase * taps);
    }
    this.#rewind();
  }

  /** Returns the outputs that these samples complete, which are valid until the next call. */
  push(samples: Float32Array): Float32Array {
    if (this.#step === this.#period) return samples;
    const wasm = this.#wasm;
    const step = this.#step;
    const period = this.#period;
    const taps = this.#taps;
    const length = this.#pending.length + samples.length;
    const count = Math.max(0, Math.ceil(((length - taps + 1) * period - this.#offset) / step));
    return wasm.scoped(() => {
      const filters = wasm.store(this.#filters);
      const out = wasm.allocate(count * 4);
      const input = wasm.allocate(length * 4);
      const joined = wasm.f32(input, length);
      joined.set(this.#pending);
      joined.set(samples, this.#pending.length);
      wasm.kernels.resample(input, filters, this.#filters.length / taps, taps, this.#offset, step, period, count, out);
      const next = this.#offset + count * step;
      this.#pending = joined.slice(Math.floor(next / period));
      this.#offset = next % period;
      return this.#outputs.copyOf(wasm.f32(out, count));
    });
  }

  /** Returns the last outputs, and is then ready for a new stream. */
  finish(): Float32Array {
    const rest = this.#step === this.#period ? new Float32Array(0) : this.push(new Float32Array(this.#taps / 2));
    this.#rewind();
    return rest;
  }

  #rewind(): void {
    this.#pending = new Float32Array(this.#taps / 2 - 1);
    this.#offset = 0;
  }
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}
