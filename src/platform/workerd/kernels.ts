// speechshot/kernels for Cloudflare Workers.
import module from "../../generated/kernels.wasm";
import { type KernelOptions, Kernels } from "../../kernels/public-kernels.js";

export * from "../../kernels/public.js";

export function createKernels(options: KernelOptions = {}): Promise<Kernels> {
  return Kernels.create(module, options);
}
