import { SpeechshotError, throwIfAborted } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import type { Warning } from "../../core/result.js";
import type { MediaSink, MediaSource, ReadRequest, Streams } from "../source.js";
import { decodeArguments, type Input, indexArguments, inputArguments } from "./arguments.js";
import { Delivery } from "./delivery.js";
import { fatalEntry, openFailure, runFailure } from "./failures.js";
import { type Ending, type Ffmpeg, type Handlers, invoke, type LogEntry } from "./ffmpeg.js";
import { shrinkFor } from "./filters.js";
import { type FrameIndex, FrameIndexReader } from "./frame-index.js";
import { malformed } from "./nut-fields.js";
import { planParts } from "./parts.js";
import { type Probe, parseProbe, streamsOf } from "./probe.js";
import { Reading } from "./reading.js";

export type SourceOptions = Pick<ScanOptions, "audioTrack" | "hwaccel" | "signal"> &
  Pick<Input, "expectedSizes" | "expectedAlone">;

/** What a source has learnt of its file. It is plain data, so that a source on another thread can start from it. */
export interface Learnt {
  input: Input;
  index: FrameIndex;
}

/** A file decoded by either ffmpeg. */
export class FfmpegSource implements MediaSource {
  readonly seekable = true;
  readonly #ffmpeg: Ffmpeg;
  readonly #input: Input;
  readonly #release: (() => Promise<void>) | undefined;
  readonly #closer = new AbortController();
  readonly #signal: AbortSignal;
  readonly #runs = new Set<Promise<Ending>>();
  #index: Promise<FrameIndex | null> | undefined;

  /** `url` is the input as `ffmpeg` knows it, and `release` frees it once no ffmpeg is left running. */
  constructor(ffmpeg: Ffmpeg, url: string, options: SourceOptions, release?: () => Promise<void>) {
    const { audioTrack, hwaccel, expectedSizes, expectedAlone, signal } = options;
    this.#ffmpeg = ffmpeg;
    this.#input = { url, audioTrack, hwaccel, expectedSizes, expectedAlone };
    this.#release = release;
    this.#signal = this.#closer.signal;
    if (signal?.aborted) this.#closer.abort(signal.reason);
    signal?.addEventListener("abort", () => this.#closer.abort(signal.reason), { signal: this.#signal });
  }

  static from(ffmpeg: Ffmpeg, { input, index }: Learnt): FfmpegSource {
    const source = new FfmpegSource(ffmpeg, input.url, {});
    Object.assign(source.#input, input);
    source.#index = Promise.resolve(index);
    return source;
  }

  get decoder(): string {
    return this.#ffmpeg.name;
  }

  async probe(): Promise<Probe> {
    const input = this.#input;
    while (!input.probe) await this.#run(() => inputArguments(input.url, input), {});
    return input.probe;
  }

  /** After a read has begun. Undefined where the frames cannot be listed. */
  async learn(): Promise<Learnt | undefined> {
    const index = await this.#frameIndex();
    return index ? { input: this.#input, index } : undefined;
  }

  async read(request: ReadRequest, connect: (streams: Streams) => Promise<MediaSink>): Promise<Warning[]> {
    const input = this.#input;
    const { blocking } = this.#ffmpeg;
    const { keyFramesOnly, sparse, spans } = request;
    const skipsFrames =
      request.video !== "none" && (keyFramesOnly || sparse || (spans && !(spans.length === 1 && spans[0].start <= 0)));
    const indexing = skipsFrames ? this.#frameIndex() : Promise.resolve(null);
    let reading: Reading | undefined;
    const begin = (probe: Probe) => {
      const streams = streamsOf(probe);
      const deliver = async () => {
        const [sink, index] = await Promise.all([connect(streams), indexing]);
        return new Delivery(sink, request, probe, index, shrinkFor(request.video, probe, input.expectedSizes));
      };
      reading ??= new Reading(request, probe, deliver(), !blocking);
      return reading;
    };

    // Otherwise decoding starts at once, and the index and the sink are made meanwhile.
    const index = spans || blocking ? await indexing : null;
    if (blocking) await begin(await this.probe()).connected;
    for (const part of planParts(request, index, input.url, input.probe?.start ?? 0)) {
      let whole = true;
      const ending = await this.#run(
        () => decodeArguments(input, request, part, index),
        {
          described: () => Boolean(input.probe && begin(input.probe)),
          log: (entry) => reading?.log(entry),
          consume: (output) => reading?.consume(output),
        },
        () => {
          whole = reading?.endRun() ?? true;
        },
      );
      reading?.refuseNoise();
      if (ending && ending.status !== 0) throw runFailure(ending, this.#ffmpeg);
      if (!whole) throw malformed("it stops in the middle of a frame");
    }
    const warnings = await begin(await this.probe()).finish();
    throwIfAborted(this.#signal);
    return warnings;
  }

  async close(): Promise<void> {
    this.#closer.abort();
    await Promise.allSettled(this.#runs);
    await this.#release?.();
  }

  #frameIndex(): Promise<FrameIndex | null> {
    if (!this.#index) {
      const reader = new FrameIndexReader();
      const listing = this.#run(() => indexArguments(this.#input), { consume: (output) => reader.consume(output) });
      this.#index = listing.then((ending) => (ending?.status === 0 ? reader.finish() : null));
      // A read that fails for the same reason may never get as far as awaiting it.
      this.#index.catch(() => {});
    }
    return this.#index;
  }

  /**
   * Runs ffmpeg, and starts again whenever what it reveals of the input calls for other arguments, which is always
   * before any output is used. Null arguments mean that there is nothing to do.
   */
  async #run(plan: () => string[] | null, handlers: Handlers, afterEach?: () => void): Promise<Ending | null> {
    const input = this.#input;
    for (let args = plan(); args; args = plan()) {
      const { lookFurther } = input;
      const current = () => String(plan()) === String(args);
      const described = (entries: LogEntry[]) => {
        if (!input.probe && lookFurther === input.lookFurther) this.#learn(entries);
        if (input.probe) handlers.described?.(entries);
        if (current()) for (const entry of entries) this.#check(entry);
        return current();
      };
      const log = (entry: LogEntry) => {
        this.#check(entry);
        if (entry.text.startsWith("Too many packets buffered")) input.readApart = true;
        else handlers.log?.(entry);
      };
      const running = invoke(this.#ffmpeg, args, { ...handlers, described, log }, this.#signal);
      this.#runs.add(running);
      const ending = await running.finally(() => this.#runs.delete(running));
      afterEach?.();
      if (!current()) continue;
      if (!input.probe) throw openFailure(ending, this.#ffmpeg);
      return ending;
    }
    return null;
  }

  #learn(description: LogEntry[]): void {
    const input = this.#input;
    const probe = parseProbe(
      description.map(({ text }) => text),
      input.audioTrack,
    );
    if (!probe) return;
    if (probe.incomplete && !input.lookFurther) {
      input.lookFurther = true;
    } else if (probe.video || probe.audio) {
      input.probe = { ...probe, lookFurther: input.lookFurther };
    } else {
      for (const entry of description) this.#check(entry);
      throw new SpeechshotError("NOT_MEDIA", "the file has no picture or sound that can be read");
    }
  }

  #check(entry: LogEntry): void {
    const failure = fatalEntry(entry, this.#ffmpeg, this.#input);
    if (failure) throw failure;
  }
}
