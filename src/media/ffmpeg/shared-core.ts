import { Core, type CoreFactory, type VirtualFile } from "./core.js";

// ffmpeg leaves by an exception, which strands its frames on the 5 MB stack, and the core hides the stack pointer.
const STRANDED_BY_EXIT = 256;
const STRANDED_BY_INTERRUPTION = 64 * 1024;
const MOST_STRANDED = 4 * 1024 * 1024;

const cores = new WeakMap<WebAssembly.Module, SharedCore>();

/**
 * One core for all scans on this thread, as each new one takes tens of megabytes until the last is collected. Runs
 * are synchronous, so they cannot overlap.
 */
export async function sharedCore(create: CoreFactory, module: WebAssembly.Module): Promise<SharedCore> {
  // Not a promise of one: workerd cancels a request that waits on another request's promise.
  if (!cores.get(module)?.usable) cores.set(module, new SharedCore(await Core.load(create, module)));
  return cores.get(module) as SharedCore;
}

export class SharedCore {
  readonly #core: Core;
  readonly #erase: () => void;
  #strandedBytes = 0;

  constructor(core: Core) {
    this.#core = core;
    this.#erase = core.checkpoint();
  }

  get usable(): boolean {
    return this.#strandedBytes < MOST_STRANDED;
  }

  /** Lends the core for one run on one file. Nothing of either is left for the next. */
  lend<T>(path: string, file: VirtualFile, run: (core: Core) => T): T {
    this.#core.addFile(path, file);
    this.#strandedBytes += STRANDED_BY_EXIT;
    try {
      return run(this.#core);
    } catch (error) {
      this.#strandedBytes += STRANDED_BY_INTERRUPTION;
      throw error;
    } finally {
      this.#core.removeFile(path);
      this.#erase();
    }
  }
}
