import { Analyser } from "./analysis/analyser.js";
import { checkOptions } from "./analysis/check-options.js";
import { Skim } from "./analysis/skim.js";
import { WatchedSink } from "./analysis/watched-sink.js";
import { SpeechshotError, throwIfAborted } from "./core/errors.js";
import type { ScanInput, ScanOptions } from "./core/options.js";
import type { ScanResult, Warning } from "./core/result.js";
import { Wasm } from "./kernels/wasm.js";
import type { MediaReader, MediaSink, MediaSource, ReadRequest, Streams } from "./media/source.js";
import type { Platform } from "./platform/platform.js";

function requestFor({ only, start, end }: ScanOptions): ReadRequest {
  const whole = start === undefined && end === undefined;
  return {
    video: only === "speakers" ? "none" : only === "shots" ? "thumbnail" : "picture",
    audio: only !== "shots",
    spans: whole ? undefined : [{ start: start ?? 0, end: end ?? Infinity }],
  };
}

function checkPixels({ video }: Streams, { maxPixels = Infinity }: ScanOptions): void {
  if (!video || video.width * video.height <= maxPixels) return;
  const size = `${video.width}×${video.height}`;
  throw new SpeechshotError("LIMIT_EXCEEDED", `the picture is ${size}, over the limit of ${maxPixels} pixels`);
}

interface Consumer<T> extends MediaSink {
  finish(warnings: Warning[]): Promise<T>;
  dispose(): void;
}

export async function withSource<T>(
  platform: Platform,
  input: ScanInput,
  options: ScanOptions,
  use: (source: MediaSource) => Promise<T>,
): Promise<T> {
  checkOptions(options);
  throwIfAborted(options.signal);
  const source = await platform.open(input, options);
  try {
    return await use(source);
  } finally {
    await source.close();
  }
}

/** Decodes the media once, into the consumer that `create` makes for its streams. */
export async function consume<T>(
  reader: MediaReader,
  options: ScanOptions,
  create: (streams: Streams) => Promise<Consumer<T>>,
): Promise<T> {
  let consumer: Consumer<T> | undefined;
  let sink: WatchedSink | undefined;
  try {
    const warnings = await reader.read(requestFor(options), async (streams) => {
      checkPixels(streams, options);
      consumer?.dispose();
      consumer = await create(streams);
      sink = new WatchedSink(consumer, streams, options);
      return sink;
    });
    throwIfAborted(options.signal);
    if (options.start && !sink?.started)
      throw new SpeechshotError("INVALID_OPTION", `start is ${options.start} s, where the media has ended`);
    return await (consumer as Consumer<T>).finish(warnings);
  } finally {
    consumer?.dispose();
  }
}

export async function scanOn(platform: Platform, input: ScanInput, options: ScanOptions): Promise<ScanResult> {
  let analyser: Analyser | undefined;
  const analyse = (reader: MediaReader): Promise<ScanResult> =>
    consume(reader, options, async (streams) => {
      analyser = await Analyser.create(platform, { ...options, streams });
      return analyser;
    });
  const [result, decoder] = await withSource(platform, input, options, async (source) => {
    // Faces and voices need all of the media, so only a search for shots alone can skip any.
    const skips = options.fast && options.only === "shots" && source.seekable;
    const skim = skips ? new Skim(source, new Wasm(await platform.kernels()), options.signal) : undefined;
    const shares = options.only === undefined && (options.jobs ?? 1) > 1;
    const shared = shares ? await platform.share?.(source, options) : undefined;
    const found = await analyse(skim ?? shared ?? source);
    await skim?.placeCuts(found);
    throwIfAborted(options.signal);
    return [found, source.decoder] as const;
  });
  options.onProgress?.({ time: result.media.duration, fraction: 1 });
  options.onRunInfo?.({ backend: (analyser as Analyser).backend, decoder });
  return result;
}
