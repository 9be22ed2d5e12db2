import type { Observations } from "../analysis/observations.js";
import { Observer } from "../analysis/observer.js";
import type { ScanInput, ScanOptions } from "../core/options.js";
import type { Labels } from "../evaluation/labels.js";
import type { Platform } from "../platform/platform.js";
import { consume, withSource } from "../scan.js";

/** A clip that has been read once, and can now be fitted on or judged by any model. */
export interface LabelledClip {
  /** Clips that share footage share a group, and are never split between fitting and testing. */
  group: string;
  observations: Observations;
  labels: Labels;
}

export function observe(platform: Platform, input: ScanInput, options: ScanOptions = {}): Promise<Observations> {
  return withSource(platform, input, options, (source) =>
    consume(source, options, (streams) => Observer.create(platform, { ...options, streams })),
  );
}
