// What each entry of speechshot/kernels exports, besides its own `createKernels`.
export type { MfccFrames, MfccOptions } from "../audio/mfcc.js";
export { SpeechshotError } from "../core/errors.js";
export type { LinearSvm, RbfSvm, Svm } from "../learning/svm.js";
export type { LipMeasures } from "../lips/mask-measures.js";
export type { BicOptions, KernelOptions, Kernels, Pictures } from "./public-kernels.js";
