// What every runtime's entry exports, besides its own `scan` and `createAnalyser`.
export type { Analyser, AnalyserOptions } from "./analysis/analyser.js";
export { type ErrorCode, SpeechshotError } from "./core/errors.js";
export type * from "./core/options.js";
export type * from "./core/result.js";
export type { Frame, Pcm, Streams } from "./media/source.js";
