import { MASK_WORDS } from "../../assembly/lips/constants.js";
import { HISTOGRAM_BINS } from "../../assembly/pixels/constants.js";

/** A tightly packed, limited-range I420 picture in WASM memory: Y, then U, then V. Both sides are even. */
export interface Picture {
  pointer: number;
  width: number;
  height: number;
}

/** Pictures of one size, back to back from `pointer`. */
export interface PictureBatch extends Picture {
  count: number;
}

export function pictureBytes({ width, height }: { width: number; height: number }): number {
  return (width * height * 3) / 2;
}

/** Where Y (0), U or V starts. */
export function planeOf({ pointer, width, height }: Picture, plane: number): number {
  return plane === 0 ? pointer : pointer + (width * height * (3 + plane)) / 4;
}

/**
 * The kernels that have both a WASM and a WebGPU side, by the name of the WASM export. Each gives `words` integers a
 * picture. On the GPU, one workgroup takes up to `groupPixels` pixels of a picture.
 */
export const PIXEL_KERNELS = {
  histograms: { words: HISTOGRAM_BINS, groupPixels: 32768 },
  lipMasks: { words: MASK_WORDS, groupPixels: Number.MAX_SAFE_INTEGER },
};

export type PixelKernel = keyof typeof PIXEL_KERNELS;

export type Deliver = (results: Int32Array) => void;

/**
 * Runs the pixel kernels, with identical results on either side.
 * A batch's memory may be reused as soon as the call returns. Results are the receiver's to keep, and are delivered
 * in the order of the calls: at once on WASM, and on WebGPU later, at most a few batches behind.
 */
export interface PixelBackend {
  /** The side that is doing the work now. */
  readonly name: "wasm" | "webgpu";
  /** Delivers the kernel's words for each picture, back to back. */
  run(kernel: PixelKernel, pictures: PictureBatch, deliver: Deliver): void;
  /** A promise to await before sending more, while too many batches are in flight. */
  backPressure(): Promise<void> | undefined;
  /** Resolves once everything has been delivered. */
  drain(): Promise<void>;
  dispose(): void;
}
