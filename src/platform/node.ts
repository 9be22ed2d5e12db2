import { bundledFaceWeights } from "../faces/bundled-weights.js";
import { compileKernels } from "../kernels/compile.js";
import { openWithFfmpeg } from "../media/node/open.js";
import { nodeGpu } from "./node-gpu.js";
import type { Platform } from "./platform.js";

/** Node, and Deno through its Node compatibility. */
export const nodePlatform: Platform = {
  kernels: compileKernels,
  faceWeights: bundledFaceWeights,
  open: openWithFfmpeg,
  gpu: nodeGpu,
};
