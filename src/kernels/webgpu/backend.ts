import type { Deliver, PictureBatch, PixelBackend, PixelKernel } from "../pixel-backend.js";
import type { Wasm } from "../wasm.js";
import { runOnWasm } from "../wasm-backend.js";
import { type BatchShape, GpuSlot, uploadBytes } from "./slot.js";

/** One batch uploading, one computing and one being read back. */
const WANTED_IN_FLIGHT = 3;
/** Some sources cannot wait. Past this many batches WASM takes the backlog, so that memory and delay stay bounded. */
const MOST_IN_FLIGHT = 12;
const ERROR_FILTERS = ["validation", "out-of-memory"] as const;

interface Job {
  kernel: PixelKernel;
  shape: BatchShape;
  /** A copy, from which WASM can redo the work if the GPU never answers. */
  pictures: Uint8Array<ArrayBuffer>;
  deliver: Deliver;
  results?: Int32Array;
}

/** Runs the shaders. After a lost device or any GPU error it carries on in WASM, which gives the same results. */
export class WebGpuBackend implements PixelBackend {
  readonly #wasm: Wasm;
  readonly #device: GPUDevice;
  readonly #ownsDevice: boolean;
  readonly #idleSlots: GpuSlot[] = [];
  readonly #undelivered: Job[] = [];
  readonly #inFlight = new Set<Promise<void>>();
  #failed = false;
  #disposed = false;
  /** What a receiver threw, kept for the caller's next wait, since nobody awaits a delivery. */
  #thrown: { error: unknown } | undefined;

  constructor(wasm: Wasm, device: GPUDevice, ownsDevice: boolean) {
    this.#wasm = wasm;
    this.#device = device;
    this.#ownsDevice = ownsDevice;
  }

  get name(): "wasm" | "webgpu" {
    return this.#failed ? "wasm" : "webgpu";
  }

  run(kernel: PixelKernel, batch: PictureBatch, deliver: Deliver): void {
    const pictures = this.#wasm.u8(batch.pointer, uploadBytes(batch)).slice();
    const job: Job = { kernel, shape: { ...batch }, pictures, deliver };
    this.#undelivered.push(job);
    if (this.#failed || this.#inFlight.size >= MOST_IN_FLIGHT || batch.count === 0) {
      this.#finishOnWasm();
      return;
    }
    const flight: Promise<void> = this.#fly(job)
      .catch((error) => {
        this.#thrown ??= { error };
      })
      .finally(() => this.#inFlight.delete(flight));
    this.#inFlight.add(flight);
  }

  backPressure(): Promise<void> | undefined {
    return this.#thrown || this.#inFlight.size >= WANTED_IN_FLIGHT ? this.#waitFor(WANTED_IN_FLIGHT - 1) : undefined;
  }

  drain(): Promise<void> {
    return this.#waitFor(0);
  }

  dispose(): void {
    this.#disposed = true;
    this.#undelivered.length = 0;
    for (const slot of this.#idleSlots.splice(0)) slot.destroy();
    if (this.#ownsDevice) void Promise.all(this.#inFlight).then(() => this.#device.destroy());
  }

  async #waitFor(mostInFlight: number): Promise<void> {
    while (this.#inFlight.size > mostInFlight) await Promise.race(this.#inFlight);
    if (this.#thrown) throw this.#thrown.error;
  }

  async #fly(job: Job): Promise<void> {
    // A failed dispatch still maps its buffer and reads as zeros, so only the error scopes reveal it.
    for (const filter of ERROR_FILTERS) this.#device.pushErrorScope(filter);
    const computing = this.#compute(job);
    const errors = ERROR_FILTERS.map(() => this.#device.popErrorScope());
    const [results, ...found] = await Promise.all([computing, ...errors]).catch(() => [undefined]);
    if (results && found.every((error) => !error)) {
      job.results = results as Int32Array;
      this.#deliverReady();
    } else {
      this.#failed = true;
      this.#finishOnWasm();
    }
  }

  async #compute({ kernel, shape, pictures }: Job): Promise<Int32Array> {
    const idle = this.#idleSlots.findIndex((slot) => slot.fits(kernel, shape));
    const slot = idle < 0 ? new GpuSlot(this.#device, kernel, shape) : this.#idleSlots.splice(idle, 1)[0];
    try {
      slot.upload(pictures);
      return await slot.compute(shape.count);
    } finally {
      if (this.#disposed) slot.destroy();
      else if (this.#idleSlots.push(slot) > MOST_IN_FLIGHT) this.#idleSlots.shift()?.destroy();
    }
  }

  #finishOnWasm(): void {
    const wasm = this.#wasm;
    for (const job of this.#undelivered) {
      job.results ??= wasm.scoped(() =>
        runOnWasm(wasm, job.kernel, { ...job.shape, pointer: wasm.store(job.pictures) }),
      );
    }
    this.#deliverReady();
  }

  #deliverReady(): void {
    for (let job = this.#undelivered[0]; job?.results; job = this.#undelivered[0]) {
      this.#undelivered.shift();
      job.deliver(job.results);
    }
  }
}
