import type { KernelExports } from "../../generated/kernel-exports.js";
import type { Host } from "../platform.js";

interface Kept {
  instance: WebAssembly.Instance;
  erase(): void;
}

/** Instances of the kernels that outlive their scan, as garbage would count against a worker's memory. */
export class SpareKernels {
  readonly #module: WebAssembly.Module;
  readonly #spare: Kept[] = [];

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Each instance that `work` takes is as good as new, and its own until it settles. */
  async lend<T>(work: (kernels: Host["kernels"]) => Promise<T>): Promise<T> {
    const lent: Kept[] = [];
    try {
      return await work(async () => {
        const kept = this.#spare.pop() ?? this.#create();
        lent.push(kept);
        return kept.instance;
      });
    } finally {
      for (const kept of lent) kept.erase();
      this.#spare.push(...lent);
    }
  }

  #create(): Kept {
    const instance = new WebAssembly.Instance(this.#module);
    const { memory } = instance.exports as unknown as KernelExports;
    const initial = new Uint8Array(memory.buffer.slice(0));
    return { instance, erase: () => new Uint8Array(memory.buffer).fill(0).set(initial) };
  }
}
