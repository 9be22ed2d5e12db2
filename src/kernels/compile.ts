import { decodeBase64 } from "../core/base64.js";
import { base64 } from "../generated/kernels-wasm.js";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The kernels' module, for every runtime that may compile WASM from bytes. */
export function compileKernels(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compile(decodeBase64(base64));
  return compiled;
}
