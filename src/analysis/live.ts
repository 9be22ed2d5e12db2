import type { AnalysisOptions, LiveEvent } from "../core/options.js";
import type { FaceTrack } from "../lips/face-track.js";
import { FACE_MEMORY } from "../lips/track-list.js";
import type { DetectedShot } from "../shots/detector.js";
import { type Listeners, shotOf } from "./decide.js";
import { tidy } from "./tidy.js";

/** Seconds of sound: between looks for a speaker change, that each looks back over, and that must follow a change. */
const LOOK_EVERY = 2;
const LOOK_BACK = 20;
const CONFIRMATION = 2.5;
/** Seconds. A change that shows itself later than this is left to the final result. */
const LONGEST_DELAY = 8;
/** Seconds. A change this near the last one is the same one, found again. */
const SAME_CHANGE = 1;

/** Emits provisional shots and speaker changes while the media is still coming. */
export class LiveEvents {
  readonly #listeners: Listeners | undefined;
  readonly #options: AnalysisOptions;
  /** The recent shots' ends. */
  #transitions: number[] = [];
  /** The tracks that may reach into shots to come, of the first `#trackCount`. */
  #tracks: FaceTrack[] = [];
  #trackCount = 0;
  #lastLook = -Infinity;
  #lastChange = -Infinity;

  constructor(listeners: Listeners | undefined, options: AnalysisOptions) {
    this.#listeners = listeners;
    this.#options = options;
  }

  /** Judges a shot by its own lips. It is left unclassified if no sound has come for it. */
  shot(shot: DetectedShot, tracks: readonly FaceTrack[] | undefined): void {
    this.#transitions = [...this.#transitions.filter((time) => time > shot.end - LOOK_BACK), shot.end];
    const begun = tracks?.slice(this.#trackCount) ?? [];
    this.#trackCount += begun.length;
    this.#tracks = [...this.#tracks, ...begun].filter(({ seenUntil }) => seenUntil > shot.start - FACE_MEMORY);
    const listeners = this.#listeners;
    const canJudge = listeners && tracks && listeners.audio.end > Math.max(shot.start, listeners.audio.start);
    const verdict = canJudge ? listeners.judge.verdict(listeners.judge.read([shot], this.#tracks), 0) : undefined;
    this.#emit({ type: "shot", shot: shotOf(shot, verdict) });
  }

  /** Call it as sound arrives, and once more when it has `ended`. */
  heard(ended: boolean): void {
    if (!this.#listeners) return;
    const { voices, audio } = this.#listeners;
    if (!ended && audio.end < this.#lastLook + LOOK_EVERY) return;
    // One long push is looked at whole, so that how the sound is chunked costs no events.
    const since = Math.max(audio.start, Math.min(audio.end, this.#lastLook + LOOK_EVERY));
    this.#lastLook = audio.end;
    const recent = { start: since - LOOK_BACK, end: audio.end };
    const picture = this.#transitions.length > 0 ? { transitions: this.#transitions, lips: null } : null;
    for (const change of voices.findSpeakers(recent, picture, this.#options).changes) {
      const isNew = change.time > Math.max(this.#lastChange + SAME_CHANGE, since - LONGEST_DELAY);
      if (!isNew || (!ended && change.time > audio.end - CONFIRMATION)) continue;
      this.#lastChange = change.time;
      this.#emit({ type: "speakerChange", change });
    }
  }

  #emit(event: LiveEvent): void {
    this.#options.onEvent?.(tidy(event));
  }
}
