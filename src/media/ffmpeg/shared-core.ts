import { Core, type CoreFactory, type VirtualFile } from "./core.js";

const cores = new WeakMap<WebAssembly.Module, SharedCore>();

/**
 * One core for all scans on this thread, as each new one takes tens of megabytes until the last is collected. Runs
 * are synchronous, so they cannot overlap.
 */
export async function sharedCore(create: CoreFactory, module: WebAssembly.Module): Promise<SharedCore> {
  // Not a promise of one: workerd cancels a request that waits on another request's promise.
  if (!cores.has(module)) cores.set(module, new SharedCore(await Core.load(create, module)));
  return cores.get(module) as SharedCore;
}

export class SharedCore {
  readonly #core: Core;
  readonly #erase: () => void;

  constructor(core: Core) {
    this.#core = core;
    this.#erase = core.checkpoint();
  }

  /** Lends the core for one run on one file. Nothing of either is left for the next. */
  lend<T>(path: string, file: VirtualFile, run: (core: Core) => T): T {
    this.#core.addFile(path, file);
    try {
      return run(this.#core);
    } finally {
      this.#core.removeFile(path);
      this.#erase();
    }
  }
}
