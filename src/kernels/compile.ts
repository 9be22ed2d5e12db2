import { hex } from "../generated/kernels-wasm.js";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The kernels' module, for every runtime that may compile WASM from bytes. */
export function compileKernels(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compile(decodeHex(hex));
  return compiled;
}

function decodeHex(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Number.parseInt(text.slice(2 * i, 2 * i + 2), 16);
  return bytes;
}
