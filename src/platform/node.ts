import { bundledFaceWeights } from "../faces/bundled-weights.js";
import { compileKernels } from "../kernels/compile.js";
import type { FfmpegSource } from "../media/ffmpeg/ffmpeg-source.js";
import { openWithFfmpeg } from "../media/node/open.js";
import { nodeGpu } from "./node-gpu.js";
import type { Platform } from "./platform.js";

/** Node, and Deno through its Node compatibility. */
export const nodePlatform: Platform = {
  kernels: compileKernels,
  faceWeights: bundledFaceWeights,
  open: openWithFfmpeg,
  gpu: nodeGpu,
  async share(source, options) {
    const { SharedReader } = await import("./chapters/shared-reader.js");
    return new SharedReader(source as FfmpegSource, options);
  },
};
