import { MASK_WORDS } from "../../assembly/lips/constants.js";
import { type BicWindow, bicPenalty, likelihoodGains } from "../audio/bic.js";
import { Mfcc, type MfccFrames, type MfccOptions } from "../audio/mfcc.js";
import { LIMITS } from "../core/limits.js";
import { range } from "../core/numbers.js";
import { correlate } from "../learning/correlation.js";
import { type Svm, scoreSvm } from "../learning/svm.js";
import { type LipMeasures, lipMeasures } from "../lips/mask-measures.js";
import { checkCount, checkFloats, countOf, expect, svmDimensions } from "./arguments.js";
import { openPixelBackend } from "./open-backend.js";
import { PIXEL_KERNELS, type PixelBackend, type PixelKernel, pictureBytes } from "./pixel-backend.js";
import { Wasm } from "./wasm.js";

export interface KernelOptions {
  /** Runs histograms and lip masks on this device, with the same results. It is never destroyed. */
  device?: GPUDevice;
}

/** Limited-range I420 pictures of one size, back to back, each as its Y, U and V planes with no padding. */
export interface Pictures {
  data: Uint8Array;
  /** Both are even. */
  width: number;
  height: number;
}

export interface BicOptions extends BicWindow {
  /** The weight of the penalty: higher finds fewer changes. Default 1. */
  lambda?: number;
}

const LARGEST_PATCH_SIDE = 128;
const MOST_BIC_DIMENSIONS = 256;
/** Pictures go through in batches, which stay in the processor's cache and within a GPU's limits. */
const BATCH = { bytes: 1 << 20, pictures: 4096 };

/** The kernels over typed arrays. Arguments are copied in, and results are the caller's to keep. */
export class Kernels {
  readonly #wasm: Wasm;
  readonly #backend: PixelBackend;
  /** The last one made, as its tables take longer to build than a frame does to compute. */
  #mfcc?: { settings: string; kernel: Mfcc };

  static async create(module: WebAssembly.Module, { device }: KernelOptions): Promise<Kernels> {
    const wasm = new Wasm(module);
    const backend = await openPixelBackend(
      wasm,
      { backend: device ? "webgpu" : "wasm", device },
      async () => navigator.gpu,
    );
    return new Kernels(wasm, backend);
  }

  private constructor(wasm: Wasm, backend: PixelBackend) {
    this.#wasm = wasm;
    this.#backend = backend;
  }

  /** The mel-frequency cepstral coefficients of every whole frame of mono sound. */
  mfcc(samples: Float32Array, options: MfccOptions): MfccFrames {
    checkFloats("samples", samples);
    const settings = JSON.stringify({ ...options });
    if (this.#mfcc?.settings !== settings) this.#mfcc = { settings, kernel: new Mfcc(this.#wasm, { ...options }) };
    return this.#mfcc.kernel.compute(samples);
  }

  /** 256 counts for each picture. A bin's number is the top 3 bits of red, 3 of green and 2 of blue. */
  histograms(pictures: Pictures): Promise<Int32Array> {
    return this.#run("histograms", pictures, LIMITS.side);
  }

  /** The measures of the mouth in each patch, of up to 128 pixels a side. */
  async lipMasks(patches: Pictures): Promise<LipMeasures[]> {
    const words = await this.#run("lipMasks", patches, LARGEST_PATCH_SIDE);
    const pixels = patches.width * patches.height;
    return range(words.length / MASK_WORDS).map((i) => lipMeasures(words, i, pixels));
  }

  /**
   * Pearson's correlation of every series in `a` with every series in `b`, a row for each in `a`. Each holds series of
   * `length` values back to back. A flat series gives 0.
   */
  correlate(a: Float32Array, b: Float32Array, length: number): Float32Array {
    checkCount("length", length);
    const wasm = this.#wasm;
    const series = (name: string, values: Float32Array) => ({
      count: countOf(name, checkFloats(name, values), length),
      pointer: wasm.store(values),
      stride: length,
    });
    return wasm.scoped(() => correlate(wasm, series("a", a), series("b", b), length));
  }

  /** The decision value of each row, positive for the positive class. */
  scoreSvm(svm: Svm, rows: Float32Array): Float32Array {
    countOf("rows", checkFloats("rows", rows), svmDimensions(svm));
    return scoreSvm(this.#wasm, svm, rows);
  }

  /**
   * ΔBIC with full covariances, in a window that slides a block at a time. Value i is positive where a change before
   * block `sideBlocks` + i is the better model.
   */
  bic(frames: Float32Array, options: BicOptions): Float32Array {
    const { dimensions, blockFrames, sideBlocks, lambda = 1 } = { ...options };
    checkCount("dimensions", dimensions, MOST_BIC_DIMENSIONS);
    checkCount("blockFrames", blockFrames);
    checkCount("sideBlocks", sideBlocks);
    expect(Number.isFinite(lambda) && lambda >= 0, "lambda must be a number, 0 or more");
    countOf("frames", checkFloats("frames", frames), dimensions);
    const penalty = lambda * bicPenalty(this.#wasm, options);
    const scores = likelihoodGains(this.#wasm, frames, options);
    for (let i = 0; i < scores.length; i++) scores[i] -= penalty;
    return scores;
  }

  /** Frees the GPU's buffers, once nothing is pending. Without a device there is no need. */
  dispose(): void {
    this.#backend.dispose();
  }

  async #run(kernel: PixelKernel, { data, width, height }: Pictures, longestSide: number): Promise<Int32Array> {
    checkCount("width", width, longestSide);
    checkCount("height", height, longestSide);
    expect(width % 2 === 0 && height % 2 === 0, "width and height must be even");
    expect(data instanceof Uint8Array, "data must be a Uint8Array");
    const bytes = pictureBytes({ width, height });
    const total = countOf("data", data, bytes);
    const { words } = PIXEL_KERNELS[kernel];
    const results = new Int32Array(total * words);
    const step = Math.min(BATCH.pictures, Math.ceil(BATCH.bytes / bytes));
    const wasm = this.#wasm;
    for (let first = 0; first < total; first += step) {
      const count = Math.min(step, total - first);
      wasm.scoped(() => {
        const pointer = wasm.store(data.subarray(first * bytes, (first + count) * bytes));
        this.#backend.run(kernel, { pointer, width, height, count }, (found) => results.set(found, first * words));
      });
      await this.#backend.backPressure();
    }
    await this.#backend.drain();
    return results;
  }
}
