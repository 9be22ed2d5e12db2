import type { ShotBounds, Transition } from "../core/result.js";
import { middleOf } from "../core/spans.js";
import type { CountedFrame } from "./finder.js";
import { KeyFrameChooser } from "./key-frames.js";

export interface DetectedShot extends ShotBounds {
  /** RGB histogram counts of its first and last frames that lie outside any transition. */
  firstHistogram: Int32Array;
  lastHistogram: Int32Array;
}

export interface DetectedShots {
  transitions: Transition[];
  shots: DetectedShot[];
}

export interface VideoEnd {
  time: number;
  /** The index after the last frame. */
  frames: number;
}

interface OpenShot {
  opening: CountedFrame;
  firstClean?: CountedFrame;
  lastClean?: CountedFrame;
  keyFrames: KeyFrameChooser;
}

const EDGE_SECONDS = 0.25;

/** A fade that opens or closes the video has a shot on one side only, so it divides nothing. */
function fadesAt(edge: number, { kind, start, end }: Transition): boolean {
  return kind === "gradual" && start - EDGE_SECONDS < edge && edge < end + EDGE_SECONDS;
}

/** Turns frames and the transitions between them into shots that tile the video. */
export class ShotList {
  readonly #minShotLength: number;
  readonly #onShot: (shot: DetectedShot) => void;
  readonly #transitions: Transition[] = [];
  readonly #shots: DetectedShot[] = [];
  /** Frames that a transition yet to be found could still put in another shot. */
  readonly #waiting: CountedFrame[] = [];
  #open: OpenShot | undefined;
  #announced = 0;

  constructor(minShotLength: number, onShot: (shot: DetectedShot) => void) {
    this.#minShotLength = minShotLength;
    this.#onShot = onShot;
  }

  addFrame(frame: CountedFrame): void {
    this.#open ??= { opening: frame, keyFrames: new KeyFrameChooser() };
    this.#waiting.push(frame);
  }

  /** Ends the open shot at the transition, unless that would leave it too short. */
  addTransition(transition: Transition): void {
    const middle = middleOf(transition);
    const opening = this.#waiting.find((frame) => frame.time >= middle);
    if (!this.#open || !opening || !this.#longEnough(this.#open.opening.time, opening.time)) return;
    if (this.#shots.length === 0 && fadesAt(this.#open.opening.time, transition)) return;
    this.settle(transition.start);
    this.#takeBefore(transition.end);
    this.#shots.push(close(this.#open, { time: opening.time, frames: opening.index }));
    this.#transitions.push(transition);
    this.#open = { opening, keyFrames: new KeyFrameChooser() };
  }

  /** Gives the frames before this time to the open shot. */
  settle(time: number): void {
    const open = this.#open;
    if (!open) return;
    for (const frame of this.#takeBefore(time)) {
      if (frame.damaged) continue;
      open.firstClean ??= frame;
      open.lastClean = frame;
      open.keyFrames.add(frame);
    }
    // Until the open shot is long enough to stand, the one before might yet absorb it.
    const entry = this.#transitions.at(-1);
    if (entry && this.#longEnough(open.opening.time, time) && !fadesAt(time, entry) && time > entry.end)
      this.#announce();
  }

  finish(end: VideoEnd): DetectedShots {
    if (this.#open) {
      this.settle(end.time);
      const last = close(this.#open, end);
      const previous = this.#shots.at(-1);
      const entry = this.#transitions.at(-1);
      if (previous && entry && (!this.#longEnough(last.start, last.end) || fadesAt(end.time, entry))) {
        this.#transitions.pop();
        Object.assign(previous, { end: last.end, endFrame: last.endFrame, lastHistogram: last.lastHistogram });
      } else {
        this.#shots.push(last);
      }
      this.#announce();
    }
    return { transitions: this.#transitions, shots: this.#shots };
  }

  #longEnough(start: number, end: number): boolean {
    // Timestamps are rounded, so a shot of exactly the least length can seem a little shorter.
    return end > start && end - start >= this.#minShotLength - 0.001;
  }

  #takeBefore(time: number): CountedFrame[] {
    let count = 0;
    while (count < this.#waiting.length && this.#waiting[count].time < time) count++;
    return this.#waiting.splice(0, count);
  }

  #announce(): void {
    while (this.#announced < this.#shots.length) this.#onShot(this.#shots[this.#announced++]);
  }
}

function close({ opening, firstClean, lastClean, keyFrames }: OpenShot, end: VideoEnd): DetectedShot {
  return {
    start: opening.time,
    end: end.time,
    startFrame: opening.index,
    endFrame: end.frames,
    keyFrames: firstClean ? keyFrames.choose() : [opening.time],
    // Copies, because a view would keep its whole batch alive.
    firstHistogram: (firstClean ?? opening).histogram.slice(),
    lastHistogram: (lastClean ?? opening).histogram.slice(),
  };
}
