import { SpeechshotError } from "../../core/errors.js";
import { bundledFaceWeights } from "../../faces/bundled-weights.js";
import kernels from "../../generated/kernels.wasm";
import { openEmbedded } from "../../media/ffmpeg/embedded.js";
import { blobOf } from "../blob-input.js";
import type { Platform } from "../platform.js";

export const workerdPlatform: Platform = {
  // workerd refuses to compile WASM from bytes.
  kernels: async () => kernels,
  faceWeights: bundledFaceWeights,
  async gpu() {
    throw new SpeechshotError(
      "BACKEND_UNAVAILABLE",
      "edge workers have no WebGPU. The wasm back end gives the same result",
    );
  },
  async open(input, options) {
    const { ffmpeg, signal } = options;
    if (!ffmpeg) {
      throw new SpeechshotError(
        "DECODER_MISSING",
        "an edge worker has no decoder: pass @ffmpeg/core as the ffmpeg option",
      );
    }
    const bytes =
      input instanceof Uint8Array
        ? input
        : new Uint8Array(input instanceof ArrayBuffer ? input : await (await blobOf(input, signal)).arrayBuffer());
    return openEmbedded(ffmpeg.create, ffmpeg.module, bytes, options);
  },
};
