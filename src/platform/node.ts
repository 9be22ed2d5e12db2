import { SpeechshotError } from "../core/errors.js";
import { bundledFaceWeights } from "../faces/bundled-weights.js";
import { compileKernels } from "../kernels/compile.js";
import { openWithFfmpeg } from "../media/node/open.js";
import type { Platform } from "./platform.js";

/** Node, and Deno through its Node compatibility. */
export const nodePlatform: Platform = {
  kernels: compileKernels,
  faceWeights: bundledFaceWeights,
  open: openWithFfmpeg,
  async gpu() {
    const gpu = globalThis.navigator?.gpu;
    if (!gpu) throw new SpeechshotError("BACKEND_UNAVAILABLE", "this runtime has no WebGPU");
    return gpu;
  },
};
