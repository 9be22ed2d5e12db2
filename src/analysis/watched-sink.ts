import { throwIfAborted } from "../core/errors.js";
import { clamp } from "../core/numbers.js";
import type { ScanOptions } from "../core/options.js";
import type { Frame, MediaSink, Pcm, Streams } from "../media/source.js";

/** Seconds of media between reports of progress. */
const PROGRESS_STEP = 0.25;

/** Passes media on, reporting progress and stopping when the scan is cancelled. */
export class WatchedSink implements MediaSink {
  readonly #sink: MediaSink;
  readonly #options: ScanOptions;
  readonly #length: number;
  #reported = -Infinity;

  constructor(sink: MediaSink, { duration }: Streams, options: ScanOptions) {
    this.#sink = sink;
    this.#options = options;
    this.#length = Math.min(options.end ?? Infinity, duration ?? Infinity) - (options.start ?? 0);
  }

  get started(): boolean {
    return this.#reported > -Infinity;
  }

  pushFrame(frame: Frame): void {
    this.#reach(frame.time);
    this.#sink.pushFrame(frame);
  }

  pushAudio(pcm: Pcm): void {
    this.#reach(pcm.time);
    this.#sink.pushAudio(pcm);
  }

  backPressure(): Promise<void> | undefined {
    return this.#sink.backPressure();
  }

  #reach(time: number): void {
    const { start = 0, signal, onProgress } = this.#options;
    throwIfAborted(signal);
    if (time < this.#reported + PROGRESS_STEP) return;
    this.#reported = time;
    const known = Number.isFinite(this.#length) && this.#length > 0;
    onProgress?.({ time: Math.max(0, time), fraction: known ? clamp((time - start) / this.#length, 0, 1) : null });
  }
}
