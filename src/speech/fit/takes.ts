import type { AudioFeatures } from "../../audio/features.js";
import { argMax, sum } from "../../core/numbers.js";
import { coverage, lengthOf } from "../../core/spans.js";
import type { Labels } from "../../evaluation/labels.js";
import type { Wasm } from "../../kernels/wasm.js";
import { LIP_RATE } from "../../lips/columns.js";
import type { FaceTrack } from "../../lips/face-track.js";
import type { DetectedShot } from "../../shots/detector.js";
import type { Hearing } from "../lip-stage.js";
import { paperLips, paperSound } from "../paper-features.js";
import { facesByShot } from "../shot-faces.js";
import { lipMotion } from "../sync-features.js";
import { rowsOf, type SyncInputs, syncInputsOf } from "../sync-inputs.js";
import { stretchesOf } from "../windows.js";

const LEAST_ROWS = LIP_RATE;
/** A face that is out of view, or a sound without speech, for more of a take than this teaches nothing. */
const LEAST_SHARE = 0.4;

/** A labelled clip, as the speech stages see it. */
export interface SpeechClip {
  /** Clips that share footage share a group, and are never split between fitting and testing. */
  group: string;
  shots: DetectedShot[];
  tracks: FaceTrack[];
  audio: AudioFeatures;
  hearing: Hearing;
  labels: NonNullable<Labels["shots"]>;
}

/** One face over part of a labelled shot, with the sound that went with it, ready for both methods. */
export interface Take extends SyncInputs {
  group: string;
  speaks: boolean;
  rows: number;
  paperLips: Float32Array[];
  paperSound: Float32Array[];
}

export function secondsOf(takes: Take[]): number {
  return sum(takes.map(({ rows }) => rows)) / LIP_RATE;
}

/** Every face of a narrated shot, and the liveliest mouth of a speech shot. */
export function takesOf(wasm: Wasm, { group, tracks, audio, hearing, labels }: SpeechClip): Take[] {
  const shots = labels
    .filter(({ label }) => label === "speech" || label === "narrated")
    .sort((a, b) => a.start - b.start);
  return facesByShot(tracks, shots).flatMap((faces, i) => {
    const speaks = shots[i].label === "speech";
    const usable = faces.filter((face) => {
      const [seen, heard] = [face.seen, hearing.speech(face)].map((spans) => coverage(spans, face) / lengthOf(face));
      return rowsOf(face).count >= LEAST_ROWS && Math.min(seen, heard) >= LEAST_SHARE;
    });
    const takes = usable.map((face) =>
      stretchesOf(rowsOf(face)).map(
        (stretch): Take => ({
          ...syncInputsOf(wasm, face, audio, stretch),
          group,
          speaks,
          rows: stretch.count,
          paperLips: paperLips(face.track.read(stretch.first, stretch.count)),
          paperSound: paperSound(audio, stretch),
        }),
      ),
    );
    if (!speaks) return takes.flat();
    const liveliness = takes.map(
      ([{ openings, rows }], f) =>
        lipMotion(openings, { first: 0, count: rows }) * lengthOf(usable[f]) * usable[f].size,
    );
    return takes[argMax(liveliness)] ?? [];
  });
}
