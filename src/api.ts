import { Analyser, type AnalyserOptions } from "./analysis/analyser.js";
import type { ScanInput, ScanOptions } from "./core/options.js";
import type { ScanResult } from "./core/result.js";
import type { Platform } from "./platform/platform.js";
import { scanOn } from "./scan.js";

export interface Api {
  /** Finds a video's shots and speaker changes, and says of each shot whether its face is the one heard. */
  scan(input: ScanInput, options?: ScanOptions): Promise<ScanResult>;
  /** The same analysis, for frames and sound from your own decoder or a live source. */
  createAnalyser(options?: AnalyserOptions): Promise<Analyser>;
}

export function createApi(platform: Platform): Api {
  return {
    scan: (input, options = {}) => scanOn(platform, input, options),
    createAnalyser: (options = {}) => Analyser.create(platform, options),
  };
}
