import type { AudioFeatures } from "../audio/features.js";
import type { MediaInfo, Transition, Warning } from "../core/result.js";
import type { FaceTrack } from "../lips/face-track.js";
import type { DetectedShot } from "../shots/detector.js";

/** All that one pass over the media keeps. Every later decision is made from this alone. */
export interface Observations {
  media: MediaInfo;
  transitions: Transition[];
  shots: DetectedShot[];
  /** Null where faces were not looked at. */
  tracks: FaceTrack[] | null;
  /** Null where there is no sound, or it was not asked for. */
  audio: AudioFeatures | null;
  warnings: Warning[];
}
