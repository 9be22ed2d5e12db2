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

/**
 * The pixel kernels that have both a WASM and a WebGPU side, with identical results.
 * A batch's memory may be reused as soon as the call returns. Results are the receiver's to keep, and are delivered
 * in the order of the calls: at once on WASM, later on WebGPU.
 */
export interface PixelBackend {
  readonly name: "wasm" | "webgpu";
  /** Delivers each picture's RGB histogram counts. */
  histograms(pictures: PictureBatch, deliver: (counts: Int32Array) => void): void;
  /** Delivers each mouth patch's lip-mask measures. */
  lipMasks(patches: PictureBatch, deliver: (measures: Int32Array) => void): void;
  /** A promise to await before sending more, while too many batches are in flight. */
  backPressure(): Promise<void> | undefined;
  /** Resolves once everything has been delivered. */
  drain(): Promise<void>;
  dispose(): void;
}
