import { SpeechshotError } from "../core/errors.js";

/** Kept for good: Dawn aborts the process if this is collected while one of its devices lives. */
let dawn: Promise<GPU> | undefined;

/** Deno's own WebGPU, or on Node that of the optional `webgpu` package. */
export async function nodeGpu(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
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
