// The entry for Cloudflare Workers.
import { createApi } from "./api.js";
import { workerdPlatform } from "./platform/workerd/platform.js";

export * from "./public.js";

export const { scan, createAnalyser } = createApi(workerdPlatform);
