import type { AnalysisOptions } from "../core/options.js";
import { AutoBackend } from "./auto-backend.js";
import type { PixelBackend } from "./pixel-backend.js";
import type { Wasm } from "./wasm.js";
import { WasmBackend } from "./wasm-backend.js";

/** Opens the back end that the options ask for. The WebGPU code and `gpu` are touched only when they are needed. */
export async function openPixelBackend(
  wasm: Wasm,
  { backend = "auto", device }: Pick<AnalysisOptions, "backend" | "device">,
  gpu: () => Promise<GPU>,
): Promise<PixelBackend> {
  const openGpu = async () => {
    const { openWebGpu } = await import("./webgpu/open.js");
    return openWebGpu(wasm, { device, gpu, allowSoftware: backend === "webgpu" });
  };
  if (backend === "webgpu") return openGpu();
  return backend === "wasm" ? new WasmBackend(wasm) : new AutoBackend(wasm, openGpu);
}
