import { checkLimit, checkSoundLimits } from "../../core/limits.js";
import { inMicroseconds } from "../../core/numbers.js";
import type { AudioInfo, Span } from "../../core/result.js";
import { Scratch } from "../../core/scratch.js";
import { EVERYTHING, firstPassing, overlapping, spanAt } from "../../core/spans.js";
import type { Size } from "../../picture/geometry.js";
import { planesOf } from "../../picture/planes.js";
import { pcmWithin } from "../pcm.js";
import type { MediaSink, ReadRequest } from "../source.js";
import { isSparse } from "./arguments.js";
import type { Condition } from "./damage.js";
import type { Shrink } from "./filters.js";
import type { FrameIndex } from "./frame-index.js";
import { SAME_FRAME_SECONDS } from "./parts.js";
import type { Probe } from "./probe.js";
import { Repeater } from "./repeater.js";

/** Pushes the part of ffmpeg's raw output that was asked for into a sink. */
export class Delivery {
  readonly sink: MediaSink;
  /** Where what has been decoded of each stream ends, whether or not it was asked for. Zero for nothing. */
  readonly decoded = { video: 0, audio: 0 };
  /** How many frames, and how many blocks of sound, that was. */
  readonly counts = { video: 0, audio: 0 };
  readonly #spans: Span[];
  readonly #index: FrameIndex | null;
  readonly #keysOnly: boolean;
  readonly #repeater: Repeater | undefined;
  readonly #pixelAspect: number;
  readonly #frameSeconds: number;
  readonly #samples = new Scratch();
  #lastTime = -Infinity;

  constructor(sink: MediaSink, request: ReadRequest, probe: Probe, index: FrameIndex | null, shrink: Shrink) {
    this.sink = sink;
    this.#spans = request.spans ?? EVERYTHING;
    this.#index = index;
    this.#keysOnly = request.keyFramesOnly === true;
    if (index && isSparse(request, probe, index)) this.#repeater = new Repeater(sink, index.times, this.#spans);
    this.#pixelAspect = shrink.pixelAspect;
    this.#frameSeconds = 1 / (probe.video?.frameRate ?? 1);
  }

  get reached(): number {
    return Math.max(this.decoded.video, this.decoded.audio);
  }

  frame(decodedTime: number, size: Size, bytes: Uint8Array, condition: Condition): void {
    const stamped = this.#keysOnly && this.#index ? keyTimeNear(this.#index, decodedTime) : inMicroseconds(decodedTime);
    if (stamped === undefined) return;
    const { index, time } = this.#locate(stamped);
    if (time <= this.#lastTime || time < 0) return;
    checkLimit("seconds", time);
    checkLimit("frames", ++this.counts.video);
    this.#lastTime = time;
    this.decoded.video = time + this.#frameSeconds;
    if (!spanAt(this.#spans, time)) return;
    (this.#repeater ?? this.sink).pushFrame({
      time,
      duration: this.#frameSeconds,
      index,
      ...planesOf(bytes, size),
      pixelAspect: this.#pixelAspect,
      ...condition,
    });
  }

  finish(): void {
    this.#repeater?.finish();
  }

  sound(start: number, format: AudioInfo, bytes: Uint8Array): void {
    const { sampleRate, channels } = format;
    checkSoundLimits(format);
    checkLimit("seconds", start);
    const count = bytes.length / 4 / channels;
    const end = start + count / sampleRate;
    this.decoded.audio = end;
    this.counts.audio++;
    // The bytes need not be aligned, as floats must be.
    const samples = this.#samples.floats(count * channels);
    new Uint8Array(samples.buffer).set(bytes);
    for (const span of overlapping(this.#spans, { start, end })) {
      const pcm = pcmWithin({ time: start, sampleRate, channels, samples }, span);
      if (pcm) this.sink.pushAudio(pcm);
    }
  }

  /** A seek can shift times by a tick, so a frame takes its time from the index where there is one. */
  #locate(time: number): { index: number; time: number } {
    if (!this.#index) return { index: this.counts.video, time };
    const { times } = this.#index;
    const after = firstPassing(times, (listed) => listed >= time);
    const index = after === times.length || time - times[after - 1] < times[after] - time ? after - 1 : after;
    return { index, time: Math.abs(times[index] - time) < 2 * SAME_FRAME_SECONDS ? times[index] : time };
  }
}

/**
 * The time of the key frame that ffmpeg stamped with this one, unless it could be either of two. As it discards an MP4's
 * other packets, ffmpeg (5.1 to 9.0) gives each key frame the reordering delay of some other frame.
 */
function keyTimeNear({ keyTimes, reordering }: FrameIndex, time: number): number | undefined {
  const reach = reordering + 2 * SAME_FRAME_SECONDS;
  const [first, end] = [-reach, reach].map((offset) => firstPassing(keyTimes, (key) => key > time + offset));
  return end - first === 1 ? keyTimes[first] : undefined;
}
