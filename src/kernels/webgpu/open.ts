import { SpeechshotError } from "../../core/errors.js";
import type { Wasm } from "../wasm.js";
import { WebGpuBackend } from "./backend.js";

export interface GpuRequest {
  /** The caller's own device, which is used instead of requesting one and is never destroyed. */
  device?: GPUDevice;
  gpu: () => Promise<GPU>;
  /** Whether an adapter that emulates a GPU on the CPU will do. */
  allowSoftware: boolean;
}

export async function openWebGpu(wasm: Wasm, { device, gpu, allowSoftware }: GpuRequest): Promise<WebGpuBackend> {
  const check = (info: GPUAdapterInfo | undefined) => {
    if (info?.isFallbackAdapter && !allowSoftware) throw unavailable("its only adapter is software");
  };
  if (device) {
    check(device.adapterInfo);
    return new WebGpuBackend(wasm, device, false);
  }
  const adapter = await (await gpu()).requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw unavailable("there is no adapter");
  check(adapter.info);
  const ownDevice = await adapter.requestDevice().catch((cause) => {
    throw unavailable("the adapter gave no device", cause);
  });
  return new WebGpuBackend(wasm, ownDevice, true);
}

function unavailable(reason: string, cause?: unknown): SpeechshotError {
  const message = `WebGPU is unavailable: ${reason}. The wasm back end gives the same result`;
  return new SpeechshotError("BACKEND_UNAVAILABLE", message, { cause });
}
