import { CHAPTER_SECONDS } from "../../analysis/chapters.js";
import { type SpeechshotError, throwIfAborted } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import type { Warning } from "../../core/result.js";
import type { FfmpegSource } from "../../media/ffmpeg/ffmpeg-source.js";
import type { MediaReader, MediaSink, ReadRequest, Streams } from "../../media/source.js";
import { Team, Unshareable } from "./team.js";

type Connect = (streams: Streams) => Promise<MediaSink>;

/** A shorter file does not repay starting threads, each of which compiles the code again. */
const LEAST_SECONDS = 300;
/** Decoding a frame of this many pixels takes about as long as analysing it. */
const EVEN_PIXELS = 200_000;
/** No ffmpeg keeps more cores busy. */
const MOST_CORES_EACH = 16;
/** More would only wait for the main thread, which keeps the sound and the shots. */
const MOST_HELPERS = 4;

/** How many threads of analysis it takes to keep up with that many cores. Where one does, the main thread is it. */
export function threadsFor({ duration, video, audio }: Streams, { jobs = 1, hwaccel }: ScanOptions): number {
  if (!video || !audio || (duration ?? 0) < LEAST_SECONDS) return 1;
  const decoding = hwaccel ? 0 : (video.width * video.height) / EVEN_PIXELS;
  // One core is the main thread's.
  return Math.min(MOST_HELPERS, Math.round((jobs - 1) / Math.min(MOST_CORES_EACH, 1 + decoding)));
}

/** Breaks off a read that has yet to push anything. */
const WORTH_SHARING = new Error("the file is worth sharing");

/** For a full scan: reads a long file's picture on several threads, a chapter each, and any other file in one pass. */
export class SharedReader implements MediaReader {
  readonly #source: FfmpegSource;
  readonly #options: ScanOptions;

  constructor(source: FfmpegSource, options: ScanOptions) {
    this.#source = source;
    this.#options = options;
  }

  async read(request: ReadRequest, connect: Connect): Promise<Warning[]> {
    const source = this.#source;
    if (request.spans || this.#options.onEvent || source.decoder !== "ffmpeg") return source.read(request, connect);
    // Starting on one pass, and breaking off if the file turns out long, spares short files a probe.
    let sink!: MediaSink;
    let threads = 1;
    try {
      return await source.read(request, async (streams) => {
        sink = await connect(streams);
        threads = threadsFor(streams, this.#options);
        if (threads > 1) throw WORTH_SHARING;
        return sink;
      });
    } catch (error) {
      if (error !== WORTH_SHARING) throw error;
    }
    const learnt = await source.learn();
    const team = learnt && Team.start(learnt, threads);
    if (!team) return source.read(request, async () => sink);
    return (await this.#readInChapters(team, sink)) ? [] : source.read(request, connect);
  }

  /** False where anything is amiss with the file, which one pass then reports in its own terms. */
  async #readInChapters(team: Team, sink: MediaSink): Promise<boolean> {
    const { signal } = this.#options;
    const stop = () => team.stop();
    signal?.addEventListener("abort", stop);
    try {
      const warnings = await this.#source.read({ video: "none", audio: true }, async () => inStep(sink, team));
      if (warnings.length > 0) return false;
      while (team.nextStart < Infinity) await team.pushNext(sink);
      return true;
    } catch (error) {
      throwIfAborted(signal);
      if (error instanceof Unshareable || (error as SpeechshotError).code === "DECODER_FAILED") return false;
      throw error;
    } finally {
      signal?.removeEventListener("abort", stop);
      await stop();
    }
  }
}

/** A sink for the sound, which holds it back at the end of each chapter until that chapter's frames have been pushed. */
function inStep(sink: MediaSink, team: Team): MediaSink {
  let heard = 0;
  return {
    pushFrame() {},
    pushAudio(pcm) {
      heard = pcm.time;
      sink.pushAudio(pcm);
    },
    backPressure: () => (heard >= team.nextStart + CHAPTER_SECONDS ? team.pushNext(sink) : undefined),
  };
}
