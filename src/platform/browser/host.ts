import { SpeechshotError } from "../../core/errors.js";
import { compileKernels } from "../../kernels/compile.js";
import type { Host } from "../platform.js";

export function browserHost(faceWeights: Host["faceWeights"]): Host {
  return {
    kernels: compileKernels,
    faceWeights,
    async gpu() {
      if (navigator.gpu) return navigator.gpu;
      throw new SpeechshotError(
        "BACKEND_UNAVAILABLE",
        "this browser has no WebGPU. The wasm back end gives the same result",
      );
    },
  };
}
