import { Analyser } from "./analysis/analyser.js";
import { checkOptions } from "./analysis/check-options.js";
import { skimming } from "./analysis/skim.js";
import { SpeechshotError, throwIfAborted } from "./core/errors.js";
import { clamp } from "./core/numbers.js";
import type { Progress, ScanInput, ScanOptions } from "./core/options.js";
import type { ScanResult, Warning } from "./core/result.js";
import { Wasm } from "./kernels/wasm.js";
import type { MediaSink, MediaSource, ReadRequest, Streams } from "./media/source.js";
import type { Platform } from "./platform/platform.js";

/** Seconds of media between reports of progress. */
const PROGRESS_STEP = 0.25;

function requestFor({ only, start, end }: ScanOptions): ReadRequest {
  const whole = start === undefined && end === undefined;
  return {
    video: only === "speakers" ? "none" : only === "shots" ? "thumbnail" : "picture",
    audio: only !== "shots",
    spans: whole ? undefined : [{ start: start ?? 0, end: end ?? Infinity }],
  };
}

/** Faces and voices need all of the media, so only a search for shots alone can skip any. */
async function readerFor(platform: Platform, source: MediaSource, options: ScanOptions): Promise<MediaSource["read"]> {
  if (!options.fast || options.only !== "shots" || !source.seekable) return source.read.bind(source);
  return skimming(source, new Wasm(await platform.kernels()), options.signal);
}

/** The sink, reporting progress and stopping when the scan is cancelled. */
function watched(sink: MediaSink, { duration }: Streams, options: ScanOptions): MediaSink {
  const { start = 0, end = Infinity, signal, onProgress } = options;
  const length = Math.min(end, duration ?? Infinity) - start;
  let reported = -Infinity;
  const reach = (time: number): void => {
    throwIfAborted(signal);
    if (time < reported + PROGRESS_STEP) return;
    reported = time;
    const known = Number.isFinite(length) && length > 0;
    onProgress?.({ time: Math.max(0, time), fraction: known ? clamp((time - start) / length, 0, 1) : null });
  };
  return {
    pushFrame: (frame) => {
      reach(frame.time);
      sink.pushFrame(frame);
    },
    pushAudio: (pcm) => {
      reach(pcm.time);
      sink.pushAudio(pcm);
    },
    backPressure: () => sink.backPressure(),
  };
}

interface Consumer<T> extends MediaSink {
  finish(warnings: Warning[]): Promise<T>;
  dispose(): void;
}

/** Decodes the input once, into the consumer that `create` makes for its streams. */
export async function consume<T>(
  platform: Platform,
  input: ScanInput,
  options: ScanOptions,
  create: (streams: Streams, decoder: string) => Promise<Consumer<T>>,
): Promise<T> {
  checkOptions(options);
  throwIfAborted(options.signal);
  const source = await platform.open(input, options);
  let pushed = false;
  const onProgress = (progress: Progress): void => {
    pushed = true;
    options.onProgress?.(progress);
  };
  let consumer: Consumer<T> | undefined;
  try {
    const read = await readerFor(platform, source, options);
    const warnings = await read(requestFor(options), async (streams) => {
      consumer = await create(streams, source.decoder);
      return watched(consumer, streams, { ...options, onProgress });
    });
    throwIfAborted(options.signal);
    if (options.start && !pushed)
      throw new SpeechshotError("INVALID_OPTION", `start is ${options.start} s, where the media has ended`);
    return await (consumer as Consumer<T>).finish(warnings);
  } finally {
    consumer?.dispose();
    await source.close();
  }
}

export async function scanOn(platform: Platform, input: ScanInput, options: ScanOptions): Promise<ScanResult> {
  let reportRun = (): void => {};
  const result = await consume(platform, input, options, async (streams, decoder) => {
    const analyser = await Analyser.create(platform, { ...options, streams });
    reportRun = () => options.onRunInfo?.({ backend: analyser.backend, decoder });
    return analyser;
  });
  options.onProgress?.({ time: result.media.duration, fraction: 1 });
  reportRun();
  return result;
}
