import { createReadStream, createWriteStream, writeFileSync } from "node:fs";
import { truncate } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Span } from "../../core/result.js";
import { lengthOf } from "../../core/spans.js";
import { chooseFfmpeg } from "../../media/node/node-ffmpeg.js";
import { outputError } from "../failures.js";
import {
  AAC,
  type Canvas,
  encode,
  fitFilters,
  framesIn,
  H264,
  MP4,
  rateOf,
  secondsOf,
  soundFilters,
} from "./encode.js";
import type { Footage, FootageOptions } from "./footage.js";

const SAMPLE_RATE = 48000;
const PCM = `-ar ${SAMPLE_RATE} -ac 2 -f s16le`.split(" ");
const BYTES_A_SAMPLE = 4;
/** Sound that starts or stops at once clicks. */
const FADE_SECONDS = 0.005;
/** Parts join into one stream only with the same headers, and without B-frames a bare stream needs no timestamps. */
const SAME_HEADERS = "setparams=range=tv:color_primaries=unknown:color_trc=unknown:colorspace=unknown";
const JOINABLE = "-bf 0 -x264-params stitchable=1 -chroma_sample_location left -f h264".split(" ");

/** The size and rate that the most seconds of the shots have. */
export function commonCanvas(parts: readonly { video: Canvas; shots: readonly Span[] }[]): Canvas {
  const totals = new Map<string, { canvas: Canvas; seconds: number }>();
  for (const { video, shots } of parts) {
    const key = `${video.width}x${video.height} ${rateOf(video)}`;
    const seconds = shots.reduce((total, shot) => total + lengthOf(shot), totals.get(key)?.seconds ?? 0);
    totals.set(key, { canvas: video, seconds });
  }
  return [...totals.values()].sort((a, b) => b.seconds - a.seconds)[0].canvas;
}

/**
 * Joins spans of any footage. Each is encoded once, onto the end of a bare H.264 stream and a bare PCM stream. The PCM is
 * kept as long as the frames so far, to the sample, so the sound cannot drift however many parts there are.
 */
export class Reel {
  readonly #canvas: Canvas;
  readonly #file: (name: string) => string;
  #frames = 0;

  /** `folder` is empty, and holds its working files. */
  constructor(canvas: Canvas, folder: string) {
    this.#canvas = canvas;
    this.#file = (name) => join(folder, name);
  }

  get seconds(): number {
    return secondsOf(this.#frames, this.#canvas);
  }

  /** A part that cannot be cut leaves the reel as it was. */
  async add(footage: Footage, span: Span): Promise<void> {
    const frames = framesIn(lengthOf(span), this.#canvas);
    const seconds = secondsOf(frames, this.#canvas);
    const [picture, sound] = [this.#file("part.h264"), this.#file("part.pcm")];
    const fadeOut = Math.max(0, seconds - FADE_SECONDS).toFixed(6);
    const fades = [`afade=d=${FADE_SECONDS}`, `afade=t=out:st=${fadeOut}:d=${FADE_SECONDS}`];
    writeFileSync(sound, "");
    await footage.cut(span, ({ video, audio, url }) => [
      ...video([...fitFilters(footage.video, this.#canvas, frames), SAME_HEADERS]),
      ...H264,
      ...JOINABLE,
      url(picture),
      ...(footage.probe.audio ? [...audio([...soundFilters(seconds), ...fades]), ...PCM, url(sound)] : []),
    ]);
    await append(picture, this.#file("all.h264"));
    await append(sound, this.#file("all.pcm"));
    this.#frames += frames;
    // Lengthening a file adds zeros, which are silence.
    await truncate(this.#file("all.pcm"), Math.round(this.seconds * SAMPLE_RATE) * BYTES_A_SAMPLE);
  }

  async write(path: string, options: FootageOptions): Promise<void> {
    const ffmpeg = await chooseFfmpeg(options);
    const picture = ["-r", rateOf(this.#canvas), "-f", "h264", "-i", ffmpeg.url(this.#file("all.h264"))];
    const sound = [...PCM, "-i", ffmpeg.url(this.#file("all.pcm"))];
    await encode(
      ffmpeg,
      [...picture, ...sound, "-c:v", "copy", ...AAC, ...MP4, ffmpeg.url(path, "write")],
      options.signal,
    );
  }
}

async function append(from: string, to: string): Promise<void> {
  await pipeline(createReadStream(from), createWriteStream(to, { flags: "a" })).catch((error) => {
    throw outputError("the reel", error);
  });
}
