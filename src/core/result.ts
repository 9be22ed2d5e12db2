// Version 1 of the stored result. Times are seconds on the clock that a player shows, and ends are exclusive.

export const RESULT_VERSION = 1;

export interface Span {
  start: number;
  end: number;
}

export interface Rational {
  numerator: number;
  denominator: number;
}

export interface VideoInfo {
  /** As displayed: upright, with square pixels. */
  width: number;
  height: number;
  frameRate: number;
  exactFrameRate: Rational;
  /** How many frames were scanned, or null where the picture was not read. */
  frames: number | null;
  /** The timecode at time zero, as HH:MM:SS:FF (drop-frame: HH:MM:SS;FF), where the file has one. */
  startTimecode: string | null;
}

export interface AudioInfo {
  sampleRate: number;
  channels: number;
}

export interface MediaInfo {
  duration: number;
  video: VideoInfo | null;
  audio: AudioInfo | null;
}

/** A cut starts and ends at the first frame of the new shot. Shots meet in the middle of a gradual transition. */
export interface Transition extends Span {
  kind: "cut" | "gradual";
}

export const SHOT_LABELS = ["speech", "narrated", "other"] as const;
export type ShotLabel = (typeof SHOT_LABELS)[number];

/** In fractions of the displayed width and height, from the top left. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One face, followed through a shot. */
export interface Face extends Span {
  /** Its typical place. */
  box: Box;
  /** Its place about twice a second. Only with the `detail` option. */
  path?: { time: number; box: Box }[];
  /** When this face is the one heard. */
  speaking: Span[];
}

export interface Evidence {
  /**
   * What settled the label: `face` (none large and lasting enough), `sound` (nobody speaks), `lips` (their sync with
   * the voice), or `context` (the shot's editing and its neighbours, where the lips left doubt).
   */
  stage: "face" | "sound" | "lips" | "context";
  /** The index in `faces` of the face that was judged. */
  face: number | null;
  /** The probability, from lip sync alone, that this face is the one heard. */
  lipSync: number | null;
  /** Seconds by which the sound comes after the lips, where they are in sync. */
  offset: number | null;
}

/** Curves for drawing, from 0 to 1, sampled `rate` times a second from `start`. */
export interface Trace {
  start: number;
  rate: number;
  lipOpening: number[];
  loudness: number[];
}

export interface ShotBounds extends Span {
  startFrame: number;
  endFrame: number;
  /** Times of the frames that show the shot best, the most typical first. */
  keyFrames: number[];
}

export interface Verdict {
  /** Null where the shot was not classified: only shots were asked for, or there is no sound. */
  label: ShotLabel | null;
  /** The probability that the label is right. */
  confidence: number | null;
  evidence: Evidence | null;
  faces: Face[];
  /** Where, within a shot with a face, the subject speaks and where someone else does. */
  spans: (Span & { label: "speech" | "narrated" })[];
  /** The judged face's lips beside the sound. Only with the `detail` option. */
  trace?: Trace;
}

export interface Shot extends ShotBounds, Verdict {}

export interface SpeakerChange {
  time: number;
  confidence: number;
}

export interface Turn extends Span {
  /** S1, S2 and so on. A returning voice keeps its id. */
  speaker: string;
  /** Whether a visible face speaks this turn, or null where faces were not looked at. */
  onScreen: boolean | null;
}

export interface Warning {
  code: "NO_AUDIO" | "NO_VIDEO" | "DAMAGED" | "TRUNCATED" | "TIMESTAMP_JUMP";
  message: string;
  time?: number;
}

export interface ScanResult {
  version: typeof RESULT_VERSION;
  media: MediaInfo;
  transitions: Transition[];
  shots: Shot[];
  speakerChanges: SpeakerChange[];
  turns: Turn[];
  warnings: Warning[];
}
