import type { ScanOptions } from "../../core/options.js";
import type { ScanResult } from "../../core/result.js";

export const CALLBACKS = ["onEvent", "onProgress", "onRunInfo"] as const;

export type Callback = (typeof CALLBACKS)[number];

export type ToWorker =
  { type: "scan"; blob: Blob; options: ScanOptions; callbacks: Callback[] } | { type: "faceWeights"; weights: string };

export type FromWorker =
  | { type: "ready" }
  | { type: "call"; callback: Callback; argument: unknown }
  | { type: "needFaceWeights" }
  | { type: "result"; result: ScanResult }
  /** Not the error itself, as cloning one loses its name and code. */
  | { type: "error"; error: object };

export const WORKER_NAME = "speechshot";
