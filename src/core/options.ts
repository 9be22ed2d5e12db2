import type { Shot, SpeakerChange } from "./result.js";

export const BACKENDS = ["auto", "wasm", "webgpu"] as const;
export const PARTS = ["shots", "speakers"] as const;
export const METHODS = ["default", "paper"] as const;
export const FUSIONS = ["learnt", "lambda", "offsets", "decision", "none"] as const;

export type Backend = (typeof BACKENDS)[number];
export type Method = (typeof METHODS)[number];
export type Fusion = (typeof FUSIONS)[number];

/** A provisional finding. The result, which sees the whole file, may differ. */
export type LiveEvent = { type: "shot"; shot: Shot } | { type: "speakerChange"; change: SpeakerChange };

export interface AnalysisOptions {
  /** Find shot boundaries alone, or speaker changes alone. */
  only?: (typeof PARTS)[number];
  /** Where histograms and lip masks run. The result is the same. Default `auto`. */
  backend?: Backend;
  /** A device to run the shaders on, instead of requesting one. It is never destroyed. */
  device?: GPUDevice;
  /** A model written by `speechshot train`: its text, or that text parsed. */
  model?: string | object;
  /** `paper` runs each stage as the two papers describe it, for comparison. */
  method?: Method;
  /** From 0 to 1: higher finds more transitions and speaker changes. Default 0.5. */
  sensitivity?: number;
  /** Seconds. A shorter shot joins a neighbour. */
  minShotLength?: number;
  /** How the picture informs speaker changes: by a fitted model (the default), one of the paper's ways, or not at all. */
  fusion?: Fusion;
  /** The weight of BIC's penalty: higher finds fewer speaker changes. */
  lambda?: number;
  /** Adds each face's path and each face shot's lip and loudness curves, for drawing. */
  detail?: boolean;
  onEvent?: (event: LiveEvent) => void;
}

export interface Progress {
  /** Seconds of media read so far. */
  time: number;
  /** From 0 to 1, or null where the length is unknown. */
  fraction: number | null;
}

/** What ran. It is kept out of the result, which is the same everywhere. */
export interface RunInfo {
  backend: "wasm" | "webgpu";
  decoder: string;
}

export interface ScanOptions extends AnalysisOptions {
  /** With `only: "shots"`, decode fully only where key frames show a change. */
  fast?: boolean;
  /** Scan from this second. Times stay on the file's clock. */
  start?: number;
  /** Scan up to this second. */
  end?: number;
  /** Refuse a picture of more pixels, as soon as its size is known. It bounds the decoder's memory. */
  maxPixels?: number;
  /** Which audio track to hear, from 0. Default: the one that a player picks. */
  audioTrack?: number;
  /** On Node and Deno: the system's ffmpeg, the embedded one, or (`auto`) the first of those that exists. */
  decoder?: "auto" | "system" | "embedded";
  /** On Node and Deno: an ffmpeg hardware decoder, such as `cuda`, `vaapi`, `videotoolbox` or `auto`. */
  hwaccel?: string;
  /** On Node and Deno: how many cores a full scan of a long file may keep busy. The result is the same. Default 1. */
  jobs?: number;
  /** In a browser: where you serve `speechshot/worker`, if your bundler does not give it a file of its own. */
  workerUrl?: string | URL;
  /** In an edge worker, which must import its decoder itself: @ffmpeg/core's default export, and its .wasm file. */
  ffmpeg?: { create: (settings: object) => Promise<unknown>; module: WebAssembly.Module };
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called once, when the scan has succeeded. */
  onRunInfo?: (info: RunInfo) => void;
}

/** A string or URL names a local file, on Node and Deno. */
export type ScanInput =
  string | URL | Blob | ArrayBuffer | Uint8Array | Response | AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>;
