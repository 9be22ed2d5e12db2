import { SpeechshotError } from "../core/errors.js";
import { range } from "../core/numbers.js";
import type { Wasm } from "../kernels/wasm.js";

export interface MfccOptions {
  sampleRate: number;
  /** Samples under each Hann window: a power of two. Default 512. */
  frameSize?: number;
  /** Samples from one frame to the next. Default: the frame size. */
  hop?: number;
  /** Triangular mel bands, whose corners fall on FFT bins. Default 26. */
  bands?: number;
  /** Terms of the orthonormal cosine transform, from the zeroth. Default 13. */
  coefficients?: number;
  /** Hertz. Default: from 0 to half the sample rate. */
  lowFrequency?: number;
  highFrequency?: number;
  /** Added to each band's power before its natural logarithm. Default 1e-10. */
  floor?: number;
  /** This share of the frame's power is added too, so that empty bands do not depend on gain. Default 0. */
  relativeFloor?: number;
}

export interface MfccFrames {
  /** One row of coefficients for each frame. */
  cepstra: Float32Array;
  /** The natural logarithm of each frame's power in all bands. */
  energies: Float32Array;
}

/** Longer input goes through in batches, which stay in the processor's cache. */
const BATCH_SAMPLES = 32768;
const MOST_FRAME_SIZE = 65536;

/** Mel-frequency cepstral coefficients of mono sound. */
export class Mfcc {
  readonly #wasm: Wasm;
  readonly #options: Required<MfccOptions>;
  readonly #tables: Float32Array;

  constructor(wasm: Wasm, options: MfccOptions) {
    this.#wasm = wasm;
    this.#options = withDefaults(options);
    this.#tables = buildTables(wasm, this.#options);
  }

  /** Of every whole frame in the samples. */
  compute(samples: Float32Array): MfccFrames {
    const wasm = this.#wasm;
    const { frameSize, hop, bands, coefficients, floor, relativeFloor } = this.#options;
    const frames = Math.max(0, Math.floor((samples.length - frameSize) / hop) + 1);
    const result = { cepstra: new Float32Array(frames * coefficients), energies: new Float32Array(frames) };
    const batch = 4 * Math.ceil(BATCH_SAMPLES / 4 / hop);
    wasm.scoped(() => {
      const tables = wasm.store(this.#tables);
      const scratch = wasm.allocate((2 * frameSize + bands) * 16);
      const cepstra = wasm.allocate(batch * coefficients * 4);
      const energies = wasm.allocate(batch * 4);
      for (let first = 0; first < frames; first += batch) {
        const count = Math.min(batch, frames - first);
        wasm.scoped(() => {
          const input = wasm.store(samples.subarray(first * hop, (first + count - 1) * hop + frameSize));
          // biome-ignore format: one call
          wasm.kernels.mfcc(input, count, hop, frameSize, bands, coefficients, floor, relativeFloor, tables, scratch, cepstra, energies);
        });
        result.cepstra.set(wasm.f32(cepstra, count * coefficients), first * coefficients);
        result.energies.set(wasm.f32(energies, count), first);
      }
    });
    return result;
  }
}

function withDefaults(options: MfccOptions): Required<MfccOptions> {
  const { sampleRate, frameSize = 512, hop = frameSize, bands = 26, coefficients = 13 } = options;
  const { lowFrequency = 0, highFrequency = sampleRate / 2, floor = 1e-10, relativeFloor = 0 } = options;
  const counts = (value: number, most: number) => Number.isInteger(value) && value >= 1 && value <= most;
  const rules: [boolean, string][] = [
    [sampleRate > 0 && Number.isFinite(sampleRate), "sampleRate must be a positive number"],
    [
      counts(frameSize, MOST_FRAME_SIZE) && frameSize >= 8 && (frameSize & (frameSize - 1)) === 0,
      `frameSize must be a power of two from 8 to ${MOST_FRAME_SIZE}`,
    ],
    [counts(hop, Number.MAX_SAFE_INTEGER), "hop must be a positive whole number"],
    [counts(bands, frameSize / 2), "bands must be from 1 to half of frameSize"],
    [counts(coefficients, bands), "coefficients must be from 1 to the number of bands"],
    [
      lowFrequency >= 0 && lowFrequency < highFrequency && highFrequency <= sampleRate / 2,
      "lowFrequency and highFrequency must rise between 0 and half of sampleRate",
    ],
    [floor >= 1e-30 && relativeFloor >= 0, "floor must be at least 1e-30, and relativeFloor at least 0"],
  ];
  for (const [met, message] of rules) if (!met) throw new SpeechshotError("INVALID_OPTION", message);
  return { sampleRate, frameSize, hop, bands, coefficients, lowFrequency, highFrequency, floor, relativeFloor };
}

/** In the layout that the kernel documents. */
function buildTables({ kernels }: Wasm, options: Required<MfccOptions>): Float32Array {
  const { sampleRate, frameSize: size, bands, coefficients } = options;
  const { cos, sin, log, exp } = kernels;
  const window = range(size).map((i) => 0.25 - 0.25 * cos((2 * Math.PI * i) / (size - 1)));
  const twiddles = range(size).flatMap((i) => [cos((2 * Math.PI * i) / size), -sin((2 * Math.PI * i) / size)]);
  const order = [0];
  for (let i = 1; i < size / 2; i++) order[i] = (order[i >> 1] >> 1) | ((i & 1) * (size / 4));
  const [low, high] = [options.lowFrequency, options.highFrequency].map((hertz) => log(1 + hertz / 700));
  const edges = range(bands + 2).map((i) => {
    const hertz = 700 * (exp(low + ((high - low) * i) / (bands + 1)) - 1);
    return Math.floor(((size + 1) * hertz) / sampleRate);
  });
  const cosines = range(coefficients).flatMap((k) =>
    range(bands).map((band) => Math.sqrt((k === 0 ? 1 : 2) / bands) * cos((Math.PI * k * (band + 0.5)) / bands)),
  );
  const tables = Float32Array.from([...window, ...twiddles, ...order, ...edges, ...cosines]);
  new Int32Array(tables.buffer).set([...order, ...edges], 3 * size);
  return tables;
}
