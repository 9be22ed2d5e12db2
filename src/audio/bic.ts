import type { Wasm } from "../kernels/wasm.js";

export interface BicWindow {
  /** Values in a frame. */
  dimensions: number;
  /** Frames from one tested place to the next. */
  blockFrames: number;
  /** Blocks on each side of a tested place. */
  sideBlocks: number;
}

/** Added to each variance, so that constant frames have a finite likelihood. */
export const BIC_RIDGE = 1e-3;
/** Running sums start again this often, which keeps them exact enough and in the processor's cache. */
const BATCH_PLACES = 512;

/**
 * How much more likely, in natural logarithms, each window of frames is under one full-covariance Gaussian a side than
 * under one for both. Value i is for a change before block `sideBlocks` + i.
 */
export function likelihoodGains(wasm: Wasm, frames: Float32Array, window: BicWindow): Float32Array {
  const { dimensions, blockFrames, sideBlocks } = window;
  const { accumulateMoments, windowLogDeterminants } = wasm.kernels;
  const blockValues = blockFrames * dimensions;
  const width = 4 * Math.ceil((dimensions + 1) / 4);
  const gains = new Float32Array(Math.max(0, Math.floor(frames.length / blockValues) - 2 * sideBlocks + 1));
  for (let first = 0; first < gains.length; first += BATCH_PLACES) {
    const places = Math.min(BATCH_PLACES, gains.length - first);
    const blocks = places + 2 * sideBlocks - 1;
    wasm.scoped(() => {
      const input = wasm.store(frames.subarray(first * blockValues, (first + blocks) * blockValues));
      const scratch = wasm.allocate(width * Math.max(16 * width, 4 * blockFrames));
      const sums = wasm.allocate((blocks + 4) * width * (width + 4) * 2);
      accumulateMoments(input, blocks, blockFrames, dimensions, scratch, sums);
      const logDeterminants = (span: number): Float32Array => {
        const count = blocks - span + 1;
        const out = wasm.allocate(count * 4);
        windowLogDeterminants(sums, count, span, blockFrames, dimensions, BIC_RIDGE, scratch, out);
        return wasm.f32(out, count).slice();
      };
      const [sides, wholes] = [logDeterminants(sideBlocks), logDeterminants(2 * sideBlocks)];
      for (let i = 0; i < places; i++) {
        gains[first + i] = sideBlocks * blockFrames * (wholes[i] - (sides[i] + sides[i + sideBlocks]) / 2);
      }
    });
  }
  return gains;
}

/** What the second Gaussian's parameters cost. BIC prefers a change where the gain exceeds λ times this. */
export function bicPenalty(wasm: Wasm, { dimensions, blockFrames, sideBlocks }: BicWindow): number {
  return ((dimensions * (dimensions + 3)) / 4) * wasm.kernels.log(2 * sideBlocks * blockFrames);
}
