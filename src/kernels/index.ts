import { compileKernels } from "./compile.js";
import { type KernelOptions, Kernels } from "./public-kernels.js";

export * from "./public.js";

/** An instance of the kernels, with its own memory. */
export async function createKernels(options: KernelOptions = {}): Promise<Kernels> {
  return Kernels.create(await compileKernels(), options);
}
