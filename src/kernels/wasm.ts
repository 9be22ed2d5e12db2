import type { KernelExports } from "../generated/kernel-exports.js";

const PAGE_BYTES = 65536;
const VECTOR_BYTES = 16;

type NumberArray = Uint8Array | Int16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/**
 * One instance of the kernels, with a stack allocator over its memory. Each scan has its own, so scans share
 * nothing and the garbage collector frees it whole.
 */
export class Wasm {
  readonly kernels: KernelExports;
  #top: number;
  /** The memory's, which is slow to ask for. Only `allocate` grows it. */
  #buffer: ArrayBuffer;

  constructor(code: WebAssembly.Module | WebAssembly.Instance) {
    const instance = code instanceof WebAssembly.Instance ? code : new WebAssembly.Instance(code);
    this.kernels = instance.exports as unknown as KernelExports;
    this.#top = this.kernels.heapBase();
    this.#buffer = this.kernels.memory.buffer;
  }

  /** Reserves aligned, uncleared bytes, with one spare vector after them for loads that run past the end. */
  allocate(bytes: number): number {
    const pointer = Math.ceil(this.#top / VECTOR_BYTES) * VECTOR_BYTES;
    this.#top = pointer + bytes + VECTOR_BYTES;
    const missing = this.#top - this.#buffer.byteLength;
    if (missing > 0) {
      this.kernels.memory.grow(Math.ceil(missing / PAGE_BYTES));
      this.#buffer = this.kernels.memory.buffer;
    }
    return pointer;
  }

  /** Allocates a copy of the values. */
  store(values: NumberArray): number {
    const pointer = this.allocate(values.byteLength);
    this.u8(pointer, values.byteLength).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
    return pointer;
  }

  copy(from: number, to: number, bytes: number): void {
    this.kernels.copyBytes(from, to, bytes);
  }

  /** Runs synchronous work, then frees all that it allocated. */
  scoped<T>(work: () => T): T {
    const top = this.#top;
    try {
      return work();
    } finally {
      this.#top = top;
    }
  }

  // A view is valid only until the next allocation, which may move the memory.

  u8(pointer: number, count: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#buffer, pointer, count);
  }

  i32(pointer: number, count: number): Int32Array<ArrayBuffer> {
    return new Int32Array(this.#buffer, pointer, count);
  }

  f32(pointer: number, count: number): Float32Array<ArrayBuffer> {
    return new Float32Array(this.#buffer, pointer, count);
  }

  f64(pointer: number, count: number): Float64Array<ArrayBuffer> {
    return new Float64Array(this.#buffer, pointer, count);
  }
}
