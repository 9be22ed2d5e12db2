import { type Deliver, type PictureBatch, type PixelBackend, type PixelKernel, pictureBytes } from "./pixel-backend.js";
import type { Wasm } from "./wasm.js";
import { WasmBackend } from "./wasm-backend.js";

/** Starting a GPU takes about as long as WASM does for this many pixels: some ten minutes of video. */
export const PIXELS_BEFORE_TRIAL = 150_000_000;
const TRIAL_RUNS = 8;

/** Starts on WASM. Once the input has proved long, it times both sides on one real batch and keeps the faster. */
export class AutoBackend implements PixelBackend {
  readonly #wasm: Wasm;
  readonly #openGpu: () => Promise<PixelBackend>;
  #current: PixelBackend;
  #pixelsToTrial = PIXELS_BEFORE_TRIAL;
  #trial: Promise<void> | undefined;
  #disposed = false;

  constructor(wasm: Wasm, openGpu: () => Promise<PixelBackend>) {
    this.#wasm = wasm;
    this.#openGpu = openGpu;
    this.#current = new WasmBackend(wasm);
  }

  get name(): "wasm" | "webgpu" {
    return this.#current.name;
  }

  run(kernel: PixelKernel, batch: PictureBatch, deliver: Deliver): void {
    this.#pixelsToTrial -= batch.count * batch.width * batch.height;
    if (this.#pixelsToTrial <= 0) {
      this.#pixelsToTrial = Number.POSITIVE_INFINITY;
      this.#trial = this.#tryGpu(kernel, { ...batch }).finally(() => {
        this.#trial = undefined;
      });
    }
    this.#current.run(kernel, batch, deliver);
  }

  /** The source also waits during the trial, so that decoding does not disturb the timing. */
  backPressure(): Promise<void> | undefined {
    return this.#trial ?? this.#current.backPressure();
  }

  drain(): Promise<void> {
    return this.#current.drain();
  }

  dispose(): void {
    this.#disposed = true;
    this.#current.dispose();
  }

  async #tryGpu(kernel: PixelKernel, batch: PictureBatch): Promise<void> {
    const wasm = this.#wasm;
    const pictures = wasm.u8(batch.pointer, batch.count * pictureBytes(batch)).slice();
    const time = async (side: PixelBackend, runs: number): Promise<number> => {
      const started = performance.now();
      for (let run = 0; run < runs; run++) {
        await side.backPressure();
        wasm.scoped(() => side.run(kernel, { ...batch, pointer: wasm.store(pictures) }, () => {}));
      }
      await side.drain();
      return performance.now() - started;
    };
    const gpu = await this.#openGpu().catch(() => undefined);
    if (!gpu) return;
    await time(gpu, 1); // Compiles the shader.
    const faster = (await time(gpu, TRIAL_RUNS)) < (await time(this.#current, TRIAL_RUNS));
    if (faster && !this.#disposed) this.#current = gpu;
    else gpu.dispose();
  }
}
