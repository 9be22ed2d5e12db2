// The entry for Cloudflare Workers.
import { type Api, createApi } from "./api.js";
import module from "./generated/kernels.wasm";
import { workerdPlatform } from "./platform/workerd/platform.js";
import { SpareKernels } from "./platform/workerd/spare-kernels.js";

export * from "./public.js";

const spareKernels = new SpareKernels(module);

export const scan: Api["scan"] = (input, options) =>
  spareKernels.lend((kernels) => createApi({ ...workerdPlatform, kernels }).scan(input, options));

export const { createAnalyser } = createApi(workerdPlatform);
