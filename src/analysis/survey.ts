import { throwIfAborted } from "../core/errors.js";
import type { Span } from "../core/result.js";
import { mergeSpans, spanAt } from "../core/spans.js";
import { pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import type { Frame, MediaSink } from "../media/source.js";
import { planesOf } from "../picture/planes.js";
import { PictureSampler } from "../picture/sampler.js";
import { LEAST_SKIP } from "../shots/detector.js";
import { KeyFrameComparer, mayHoldTransition } from "../shots/key-frame-comparer.js";

/** A cut is often at a key frame, and is told from a flash by what follows it. */
const FOLLOW_SECONDS = 0.3;
/** Key frames further apart than this could hide a cutaway and its return. */
const LONGEST_SKIP = 5;
/** Where this many key frames come within a second, they cost as much to decode as the whole. */
const CROWDED_KEY_FRAMES = 6;
/** About 7 MB. Past that, those kept are thinned. */
const MOST_STAND_INS = 512;

/** Skipping would save nothing, the source could not number the frames after a gap, or the file is damaged. */
export class CannotSkim extends Error {}

/** Reads key frames, and notes what must be decoded. It keeps some of them to stand in for the rest. */
export class Survey implements MediaSink {
  readonly #wasm: Wasm;
  readonly #range: Span;
  readonly #signal: AbortSignal | undefined;
  readonly #sampler: PictureSampler;
  readonly #comparer: KeyFrameComparer;
  /** From each key frame to the next, and how much the picture changed there. */
  readonly #groups: Span[] = [];
  readonly #changes: number[] = [];
  #standIns: Frame[] = [];
  #stride = 1;
  #seen = 0;
  #firstTime = 0;
  #lastTime: number;

  constructor(wasm: Wasm, range: Span, signal: AbortSignal | undefined) {
    this.#wasm = wasm;
    this.#range = range;
    this.#signal = signal;
    this.#sampler = new PictureSampler(wasm);
    this.#comparer = new KeyFrameComparer(wasm);
    this.#lastTime = range.start;
  }

  pushFrame(frame: Frame): void {
    throwIfAborted(this.#signal);
    const { time, index } = frame;
    const position = this.#seen++;
    if (position === 0) this.#firstTime = time;
    const crowded = this.#seen === CROWDED_KEY_FRAMES && time - this.#firstTime < 1;
    if (crowded || index === undefined) throw new CannotSkim();
    const thumbnail = this.#sampler.thumbnail(frame);
    const change = this.#comparer.change(thumbnail);
    if (index !== 0) {
      this.#groups.push({ start: this.#lastTime, end: time + FOLLOW_SECONDS });
      this.#changes.push(time - this.#lastTime > LONGEST_SKIP ? Infinity : change);
    }
    this.#lastTime = time;
    if (position % this.#stride !== 0) return;
    const planes = planesOf(this.#wasm.u8(thumbnail.pointer, pictureBytes(thumbnail)).slice(), thumbnail);
    if (this.#standIns.push({ ...planes, time, index }) <= MOST_STAND_INS) return;
    this.#standIns = this.#standIns.filter((_, i) => i % 2 === 0);
    this.#stride *= 2;
  }

  pushAudio(): void {}

  backPressure(): undefined {}

  plan(): { spans: Span[]; standIns: Frame[] } {
    const { end } = this.#range;
    const changed = this.#groups.filter((_, i) => mayHoldTransition(this.#changes, i));
    // Nothing follows the last key frame to compare with, so the rest is always decoded.
    const wanted = mergeSpans([...changed, { start: this.#lastTime, end }], 2 * LEAST_SKIP);
    const spans = wanted.map((span) => ({ start: span.start, end: Math.min(span.end, end) }));
    return { spans, standIns: this.#standIns.filter(({ time }) => !spanAt(spans, time)) };
  }
}
