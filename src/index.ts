import { createApi } from "./api.js";
import { nodePlatform } from "./platform/node.js";

export const { scan, createAnalyser } = createApi(nodePlatform);
export * from "./public.js";
