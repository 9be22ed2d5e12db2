import { RESULT_VERSION, type ScanResult, type Shot, type Verdict } from "../core/result.js";
import type { DetectedShot } from "../shots/detector.js";
import type { Observations } from "./observations.js";

const UNCLASSIFIED: Verdict = { label: null, confidence: null, evidence: null, faces: [], spans: [] };

export function shotOf({ start, end, startFrame, endFrame, keyFrames }: DetectedShot, verdict = UNCLASSIFIED): Shot {
  return { start, end, startFrame, endFrame, keyFrames, ...verdict };
}

/** Turns what was observed into the result. */
export function decide({ media, transitions, shots, warnings }: Observations): ScanResult {
  return {
    version: RESULT_VERSION,
    media,
    transitions,
    shots: shots.map((shot) => shotOf(shot)),
    speakerChanges: [],
    turns: [],
    warnings,
  };
}
