import { SpeechshotError } from "../core/errors.js";
import type { Backend } from "../core/options.js";

/** Kept for good: Dawn aborts the process if this is collected while one of its devices lives. */
let dawn: Promise<GPU> | undefined;

/** Deno's own WebGPU, or on Node that of the optional `webgpu` package. */
export async function nodeGpu(backend?: Backend): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  // Dawn is large, and prints what it makes of the drivers, so it is never loaded on the off chance.
  if (backend !== "webgpu") throw new SpeechshotError("BACKEND_UNAVAILABLE", "Node uses WebGPU only when asked to");
  dawn ??= loadDawn();
  return dawn;
}

async function loadDawn(): Promise<GPU> {
  try {
    return (await import("webgpu")).create([]);
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code?.endsWith("MODULE_NOT_FOUND")
      ? "WebGPU on Node needs the webgpu package: npm install webgpu"
      : `the webgpu package does not load (${message.split("\n")[0]})`;
    throw new SpeechshotError("BACKEND_UNAVAILABLE", `${reason}. The wasm back end gives the same result`, { cause });
  }
}
