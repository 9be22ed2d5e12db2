// The fast scan: a source's key frames first, then every frame only where neighbouring key frames differ.
import { throwIfAborted } from "../core/errors.js";
import type { Span, Warning } from "../core/result.js";
import { mergeSpans } from "../core/spans.js";
import { type Picture, pictureBytes } from "../kernels/pixel-backend.js";
import type { Wasm } from "../kernels/wasm.js";
import type { Frame, MediaSink, MediaSource } from "../media/source.js";
import { PictureSampler } from "../picture/sampler.js";
import { LEAST_SKIP } from "../shots/detector.js";
import { KeyFrameComparer } from "../shots/key-frame-comparer.js";

/** A cut is often at a key frame, and is told from a flash by what follows it. */
const FOLLOW_SECONDS = 0.3;
/** Key frames further apart than this could hide a cutaway and its return. */
const LONGEST_SKIP = 5;
/** Where this many key frames come within a second, they cost as much to decode as the whole. */
const CROWDED_KEY_FRAMES = 6;
/** About 7 MB. Past that, those kept are thinned. */
const MOST_STAND_INS = 512;

/** Skipping would save nothing, or the source could not number the frames after a gap. */
class CannotSkim extends Error {}

/** Reads key frames, and notes what must be decoded. It keeps some of them to stand in for the rest. */
class Survey implements MediaSink {
  readonly #wasm: Wasm;
  readonly #range: Span;
  readonly #signal: AbortSignal | undefined;
  readonly #sampler: PictureSampler;
  readonly #comparer: KeyFrameComparer;
  readonly #changed: Span[] = [];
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
    const { time, index, damaged } = frame;
    const position = this.#seen++;
    if (position === 0) this.#firstTime = time;
    const crowded = this.#seen === CROWDED_KEY_FRAMES && time - this.#firstTime < 1;
    if (crowded || index === undefined) throw new CannotSkim();
    const thumbnail = this.#sampler.thumbnail(frame);
    const continues = this.#comparer.continues(thumbnail) && !damaged && time - this.#lastTime <= LONGEST_SKIP;
    if (!continues && index !== 0) this.#changed.push({ start: this.#lastTime, end: time + FOLLOW_SECONDS });
    this.#lastTime = time;
    if (position % this.#stride !== 0) return;
    if (this.#standIns.push({ ...this.#copyOf(thumbnail), time, index }) <= MOST_STAND_INS) return;
    this.#standIns = this.#standIns.filter((_, i) => i % 2 === 0);
    this.#stride *= 2;
  }

  pushAudio(): void {}

  backPressure(): undefined {}

  plan(): { spans: Span[]; standIns: Frame[] } {
    const { end } = this.#range;
    // Nothing follows the last key frame to compare with, so the rest is always decoded.
    const wanted = mergeSpans([...this.#changed, { start: this.#lastTime, end }], 2 * LEAST_SKIP);
    const spans = wanted.map((span) => ({ start: span.start, end: Math.min(span.end, end) }));
    const standIns = this.#standIns.filter(({ time }) => !spans.some((span) => span.start <= time && time < span.end));
    return { spans, standIns };
  }

  #copyOf({ pointer, width, height }: Picture): Omit<Frame, "time"> {
    const bytes = this.#wasm.u8(pointer, pictureBytes({ width, height })).slice();
    const [u, v] = [width * height, 1.25 * width * height];
    return { width, height, y: bytes.subarray(0, u), u: bytes.subarray(u, v), v: bytes.subarray(v) };
  }
}

/** The sink, which also gets each stand-in at its time among the decoded frames. */
function withStandIns(sink: MediaSink, standIns: Frame[]): MediaSink {
  return {
    pushFrame: (frame) => {
      while (standIns.length > 0 && standIns[0].time < frame.time) sink.pushFrame(standIns.shift() as Frame);
      sink.pushFrame(frame);
    },
    pushAudio: (pcm) => sink.pushAudio(pcm),
    backPressure: () => sink.backPressure(),
  };
}

/** A `read` for shots alone, on a seekable source, that leaves out the frames between key frames of one shot. */
export function skimming(source: MediaSource, wasm: Wasm, signal?: AbortSignal): MediaSource["read"] {
  return async (asked, connect) => {
    const request = { ...asked, rough: true };
    const survey = new Survey(wasm, request.spans?.[0] ?? { start: 0, end: Infinity }, signal);
    let surveyed: Warning[];
    try {
      surveyed = await source.read({ ...request, keyFramesOnly: true }, async () => survey);
    } catch (error) {
      if (error instanceof CannotSkim) return source.read(request, connect);
      throw error;
    }
    const { spans, standIns } = survey.plan();
    const warnings = await source.read({ ...request, spans }, async (streams) =>
      withStandIns(await connect(streams), standIns),
    );
    return [...warnings, ...surveyed.filter(({ code }) => !warnings.some((warning) => warning.code === code))];
  };
}
