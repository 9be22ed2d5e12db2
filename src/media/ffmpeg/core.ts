// Drives @ffmpeg/core, an Emscripten build of ffmpeg, on the calling thread in any runtime.
import { SpeechshotError } from "../../core/errors.js";

/** A file that ffmpeg reads or writes in place, at any position. */
export interface VirtualFile {
  size: number;
  /** Fills the start of `target`, and returns with how many bytes. */
  read(target: Uint8Array, position: number): number;
  write?(bytes: Uint8Array, position: number): void;
}

type Transfer = (stream: unknown, heap: Int8Array, offset: number, length: number, position: number) => number;
type Operations = { stream_ops: { read?: Transfer; write?: Transfer } };

interface Emscripten {
  FS: {
    streams: (Operations | null)[];
    close(stream: Operations): void;
    unlink(path: string): void;
    create(path: string, mode: number): Operations & { usedBytes: number; node_ops: object };
  };
  HEAPU8: Uint8Array;
  asm: WebAssembly.Exports;
  exec(...args: string[]): number;
  reset(): void;
  setLogger(logger: (entry: { message: string }) => void): void;
}

/** The default export of @ffmpeg/core. */
export type CoreFactory = (settings: object) => Promise<unknown>;

const STANDARD_OUTPUT = 1;
const STANDARD_STREAMS = 3;
const READ_WRITE = 0o666;
const PAGE_BYTES = 65536;

export class Core {
  readonly #emscripten: Emscripten;

  private constructor(emscripten: Emscripten) {
    this.#emscripten = emscripten;
  }

  static async load(create: CoreFactory, module: WebAssembly.Module): Promise<Core> {
    const instance = await withWorkerLocation(
      () =>
        new Promise((resolve, reject) => {
          const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) =>
            WebAssembly.instantiate(module, imports).then(receive).catch(reject);
          create({ instantiateWasm }).then(resolve, reject);
        }),
    );
    return new Core(instance as Emscripten);
  }

  addFile(path: string, file: VirtualFile): void {
    const node = this.#emscripten.FS.create(path, READ_WRITE);
    node.usedBytes = file.size;
    node.stream_ops = {
      ...node.stream_ops,
      read: (_, heap, offset, length, position) => file.read(bytesOf(heap, offset, length), position),
      write: (_, heap, offset, length, position) => {
        file.write?.(bytesOf(heap, offset, length), position);
        node.usedBytes = Math.max(node.usedBytes, position + length);
        return length;
      },
    };
  }

  removeFile(path: string): void {
    const { FS } = this.#emscripten;
    for (const stream of FS.streams.slice(STANDARD_STREAMS)) if (stream) FS.close(stream);
    FS.unlink(path);
  }

  /** Returns a function that puts the memory and the stack back as they are now, erasing all that ffmpeg has since read or set. */
  checkpoint(): () => void {
    const { HEAPU8: heap, asm } = this.#emscripten;
    const resetStack = stackCheckpoint(asm);
    const pages = new Map<number, Uint8Array>();
    for (let start = 0; start < heap.length; start += PAGE_BYTES) {
      const page = heap.subarray(start, start + PAGE_BYTES);
      if (new Int32Array(page.buffer, start, PAGE_BYTES / 4).some(Boolean)) pages.set(start, page.slice());
    }
    return () => {
      const memory = this.#emscripten.HEAPU8.fill(0);
      for (const [start, page] of pages) memory.set(page, start);
      resetStack();
    };
  }

  /** Returns the exit status. What a callback throws passes through ffmpeg, and leaves its memory unfit for use. */
  exec(args: string[], output: (bytes: Uint8Array) => void, log: (line: string) => void): number {
    const emscripten = this.#emscripten;
    const standardOutput = emscripten.FS.streams[STANDARD_OUTPUT] as Operations;
    standardOutput.stream_ops = {
      write: (_, heap, offset, length) => {
        output(bytesOf(heap, offset, length));
        return length;
      },
    };
    emscripten.setLogger(({ message }) => log(message));
    emscripten.reset();
    try {
      return emscripten.exec(...args);
    } finally {
      // A core that is kept must not keep the scan alive through its callbacks.
      standardOutput.stream_ops = {};
      emscripten.setLogger(ignore);
    }
  }
}

/**
 * ffmpeg leaves by an exception, which strands its frames on a stack of only 64 KB. The exports have minified names,
 * but Emscripten's stackSave is the last without parameters, and stackRestore follows it.
 */
function stackCheckpoint(exports: WebAssembly.Exports): () => void {
  const functions = Object.values(exports).filter((value) => typeof value === "function");
  const [save, restore] = functions.slice(functions.map(({ length }) => length).lastIndexOf(0));
  const top = save();
  restore?.(0);
  if (!top || save() !== 0) throw new SpeechshotError("DECODER_MISSING", "this is not the build of @ffmpeg/core 0.12");
  restore(top);
  return () => restore(top);
}

function ignore(): void {}

function bytesOf(heap: Int8Array, offset: number, length: number): Uint8Array {
  return new Uint8Array(heap.buffer, offset, length);
}

/** The core was built for web workers, and reads `self.location` before its factory returns. */
function withWorkerLocation<T>(start: () => T): T {
  const original = Object.getOwnPropertyDescriptor(globalThis, "self");
  Object.defineProperty(globalThis, "self", { value: { location: { href: "" } }, configurable: true });
  try {
    return start();
  } finally {
    if (original) Object.defineProperty(globalThis, "self", original);
    else Reflect.deleteProperty(globalThis, "self");
  }
}
