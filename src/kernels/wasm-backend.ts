import {
  type Deliver,
  PIXEL_KERNELS,
  type PictureBatch,
  type PixelBackend,
  type PixelKernel,
} from "./pixel-backend.js";
import type { Wasm } from "./wasm.js";

export function runOnWasm(wasm: Wasm, kernel: PixelKernel, pictures: PictureBatch): Int32Array {
  const words = pictures.count * PIXEL_KERNELS[kernel].words;
  return wasm.scoped(() => {
    const out = wasm.allocate(4 * words);
    wasm.kernels[kernel](pictures.pointer, pictures.width, pictures.height, pictures.count, out);
    return wasm.i32(out, words).slice();
  });
}

export class WasmBackend implements PixelBackend {
  readonly name = "wasm";
  readonly #wasm: Wasm;

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
  }

  run(kernel: PixelKernel, pictures: PictureBatch, deliver: Deliver): void {
    deliver(runOnWasm(this.#wasm, kernel, pictures));
  }

  // Every batch is delivered within its call, so there is nothing to wait for or to free.

  backPressure(): undefined {}

  async drain(): Promise<void> {}

  dispose(): void {}
}
