import { SpeechshotError } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import type { MediaInfo, Span, VideoInfo } from "../../core/result.js";
import { inputArguments } from "../../media/ffmpeg/arguments.js";
import { isIndexed } from "../../media/ffmpeg/containers.js";
import type { Handlers } from "../../media/ffmpeg/ffmpeg.js";
import { SAME_FRAME_SECONDS } from "../../media/ffmpeg/parts.js";
import type { Probe } from "../../media/ffmpeg/probe.js";
import { chooseFfmpeg, type NodeFfmpeg } from "../../media/node/node-ffmpeg.js";
import { openWithFfmpeg } from "../../media/node/open.js";
import { encode } from "./encode.js";

export type FootageOptions = Pick<ScanOptions, "decoder" | "audioTrack" | "signal">;

/** The arguments that select a span of each stream, at time zero, and then pass it through further filters. */
export interface Streams {
  video(filters: string[]): string[];
  /** Empty where there is no sound. */
  audio(filters: string[]): string[];
  /** What to call an output file. */
  url(path: string): string;
}

/** Seconds to seek ahead of a span. A seek may land after the key frame that the span needs, and is then redone. */
const LEAD_INS = [2, 30];
/** A clock that runs steadily ends this near the stated duration. */
const CLOCK_SLACK_SECONDS = 1;
const LOG_KEY_FRAMES = "select='if(key,print(t,32));1'";

/** A scanned video, from which spans are cut on the result's clock. */
export class Footage {
  private constructor(
    readonly path: string,
    readonly video: VideoInfo,
    readonly probe: Probe,
    /** Whether timestamps after a seek are those of a scan, which counts on through any jump. */
    readonly canSeek: boolean,
    readonly options: FootageOptions,
  ) {}

  static async open(path: string, { video, duration }: MediaInfo, options: FootageOptions): Promise<Footage> {
    const source = await openWithFfmpeg(path, options);
    const probe = await source.probe().finally(() => source.close());
    if (!video || !probe.video) throw new SpeechshotError("NOT_MEDIA", "it has no picture");
    const spare = (probe.duration ?? Infinity) - duration;
    if (isIndexed(probe.format) && spare < -CLOCK_SLACK_SECONDS) {
      throw new SpeechshotError("INVALID_FILE", "the result is of another, longer file");
    }
    return new Footage(path, video, probe, isIndexed(probe.format) || Math.abs(spare) < CLOCK_SLACK_SECONDS, options);
  }

  /** Runs ffmpeg with the outputs that `outputs` describes. Gives what it wrote to its standard output. */
  async cut(span: Span, outputs: (streams: Streams) => string[]): Promise<Buffer> {
    const ffmpeg = await chooseFfmpeg(this.options);
    const run = (seeking: string[], log?: Handlers["log"]) => {
      const input = inputArguments(ffmpeg.url(this.path), this.probe);
      return encode(ffmpeg, [...seeking, ...input, ...outputs(this.#streams(ffmpeg, span))], this.options.signal, log);
    };
    for (const leadIn of LEAD_INS.filter((seconds) => this.canSeek && seconds < span.start)) {
      const seeking = ["-copyts", "-start_at_zero", "-noaccurate_seek", "-ss", (span.start - leadIn).toFixed(6)];
      let landed = false;
      try {
        const output = await run(seeking, ({ text }) => {
          if (landed || !/^-?\d+\.\d+$/.test(text)) return;
          if (Number(text) > span.start + SAME_FRAME_SECONDS) throw new Error("the seek landed late");
          landed = true;
        });
        if (landed) return output;
      } catch (error) {
        if (landed) throw error;
      }
    }
    return run([]);
  }

  #streams(ffmpeg: NodeFfmpeg, { start, end }: Span): Streams {
    const { video, audio } = this.probe;
    const bounds = (early: number) => `start=${(start - early).toFixed(6)}:end=${(end - early).toFixed(6)}`;
    const toZero = `setpts=PTS-(${start.toFixed(6)})/TB`;
    // Bounds are rounded to the time base, which in some containers is a whole frame.
    const picture = [LOG_KEY_FRAMES, "settb=AVTB", `trim=${bounds(SAME_FRAME_SECONDS)}`, toZero];
    const sound = [`atrim=${bounds(0)}`, `a${toZero}`];
    return {
      video: (filters) => ["-map", `0:${video?.id}`, "-filter:v", [...picture, ...filters].join()],
      audio: (filters) => (audio ? ["-map", `0:${audio.id}`, "-filter:a", [...sound, ...filters].join()] : []),
      url: (path) => ffmpeg.url(path, "write"),
    };
  }
}
