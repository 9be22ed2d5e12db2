import type { VideoInfo, Warning } from "../core/result.js";
import { exactRate } from "../media/frame-rate.js";
import type { Frame } from "../media/source.js";
import { displaySize } from "../picture/geometry.js";

const DEFAULT_RATE = 25;
/** Seconds. A frame that is earlier than the last by more is no mere stray. */
const MOST_DISORDER = 1;

function jumpWarning(time: number): Warning {
  return {
    code: "TIMESTAMP_JUMP",
    message: "the frames' times jump back, and frames are passed over until they catch up",
    time,
  };
}

/** Numbers the frames and keeps their times in order. */
export class FrameClock {
  readonly warnings: Warning[] = [];
  #first: (Pick<VideoInfo, "width" | "height"> & { time: number; index: number }) | undefined;
  #last = { time: -Infinity, index: -1, duration: 0 };

  get started(): boolean {
    return this.#first !== undefined;
  }

  /** Where the last frame leaves the screen, and the index that a frame after it would have. */
  get end(): { time: number; frames: number } {
    return { time: this.#last.time + this.#last.duration, frames: this.#last.index + 1 };
  }

  /** The frame's index, or null for one that is no later than the last, which a player would never show. */
  admit(frame: Frame): number | null {
    const { time, index = this.#last.index + 1 } = frame;
    if (time <= this.#last.time) {
      this.#last.index = index;
      if (this.#last.time - time > MOST_DISORDER) this.warnings[0] ??= jumpWarning(time);
      return null;
    }
    this.#first ??= { ...displaySize(frame), time, index };
    const interval = (time - this.#first.time) / (index - this.#first.index) || 1 / DEFAULT_RATE;
    this.#last = { time, index, duration: frame.duration || interval };
    return index;
  }

  /** What the frames themselves tell, for a source that says nothing of its streams. */
  describe(): Omit<VideoInfo, "frames"> | null {
    if (!this.#first) return null;
    const { width, height, time, index } = this.#first;
    const exactFrameRate = exactRate((this.end.frames - index) / (this.end.time - time));
    const frameRate = exactFrameRate.numerator / exactFrameRate.denominator;
    return { width, height, frameRate, exactFrameRate, startTimecode: null };
  }
}
