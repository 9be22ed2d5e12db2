import type { AudioFeatures } from "../audio/features.js";
import { clamp, mean, quantile } from "../core/numbers.js";
import type { Trace } from "../core/result.js";
import { LIP_RATE } from "../lips/columns.js";
import { paperSound } from "./paper-features.js";
import type { ShotFace } from "./shot-faces.js";
import { lipOpenings, rowsOf } from "./sync-inputs.js";
import { stretchesOf } from "./windows.js";

/** Rows to each side over which the opening's drift is measured. */
const DRIFT_REACH = 12;
/** Patch pixels, and the logarithm of power. A curve that moves by less stays low, rather than fill the height. */
const LEAST_OPENING = 2.5;
const LEAST_LOUDNESS = 5;

function scaled(values: Float32Array, leastRange: number): number[] {
  const low = quantile(values, 0.03);
  const range = Math.max(leastRange, quantile(values, 0.99) - low);
  return Array.from(values, (value) => Math.round(100 * clamp((value - low) / range, 0, 1)) / 100);
}

/** A face's lip opening beside the loudness, for drawing. */
export function traceOf(face: ShotFace, audio: AudioFeatures): Trace {
  const rows = rowsOf(face);
  const parts = stretchesOf(rows).map((stretch) => {
    const openings = lipOpenings(face.track.read(stretch.first, stretch.count));
    const level = openings.map(
      (value, row) => value - mean(openings.subarray(Math.max(0, row - DRIFT_REACH), row + DRIFT_REACH + 1)),
    );
    return {
      lipOpening: scaled(level, LEAST_OPENING),
      loudness: scaled(paperSound(audio, stretch)[0], LEAST_LOUDNESS),
    };
  });
  return {
    start: rows.first / LIP_RATE,
    rate: LIP_RATE,
    lipOpening: parts.flatMap((part) => part.lipOpening),
    loudness: parts.flatMap((part) => part.loudness),
  };
}
