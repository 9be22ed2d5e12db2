import { SpeechshotError } from "../../core/errors.js";
import { isBroadcast } from "../../media/ffmpeg/containers.js";
import { SAME_FRAME_SECONDS } from "../../media/ffmpeg/parts.js";
import { DEINTERLACE } from "./encode.js";
import type { Footage } from "./footage.js";

/** Decoding through a shorter gap costs less than starting ffmpeg again. */
const GAP_SECONDS = 10;
/** ffmpeg limits the depth of an expression. */
const MOST_A_RUN = 40;
const BETWEEN_JPEGS = Buffer.from([0xff, 0xd9, 0xff, 0xd8]);

export interface StillStyle {
  /** Default: as displayed. */
  maxWidth?: number;
  /** From 2, the best, to 31. */
  quantiser: number;
}

/** The frames at these times as JPEG, upright and with square pixels, in order of time. */
export async function* stillsAt(
  footage: Footage,
  times: readonly number[],
  { maxWidth = Infinity, quantiser }: StillStyle,
): AsyncGenerator<[time: number, jpeg: Buffer]> {
  const width = Math.min(maxWidth, footage.video.width);
  const height = Math.max(1, Math.round((footage.video.height * width) / footage.video.width));
  const scale = `scale=${width}:${height}:out_color_matrix=bt601:out_range=pc`;
  for (const run of runsOf(times, footage.canSeek ? GAP_SECONDS : Infinity)) {
    const span = { start: run[0], end: run[run.length - 1] + 2 * SAME_FRAME_SECONDS };
    const wanted = run.map((time) => `lte(abs(t-${(time - span.start).toFixed(6)}),${SAME_FRAME_SECONDS})`);
    // Numbered afresh, frames that lie close together are not taken for repeats.
    const filters = [`select='${wanted.join("+")}'`, "setpts=N/TB", DEINTERLACE, scale, "format=yuvj420p", "setsar=1"];
    const output = await footage.cut(span, ({ video, audio }) => [
      ...video(filters),
      ...`-r 1 -c:v mjpeg -q:v ${quantiser} -f image2pipe pipe:1`.split(" "),
      // A broadcast's clock starts with the first stream that is read, so the sound is read as in a scan.
      ...(isBroadcast(footage.probe.format) && footage.probe.audio ? [...audio([]), "-f", "null", "-"] : []),
    ]);
    const jpegs = splitJpegs(output);
    if (jpegs.length !== run.length) {
      throw new SpeechshotError("INVALID_FILE", "its frames are not at the times that the result gives");
    }
    yield* run.map((time, index): [number, Buffer] => [time, jpegs[index]]);
  }
}

function runsOf(times: readonly number[], gap: number): number[][] {
  const runs: number[][] = [];
  for (const time of new Set(times.toSorted((a, b) => a - b))) {
    const run = runs.at(-1);
    if (run && run.length < MOST_A_RUN && time - run[run.length - 1] <= gap) run.push(time);
    else runs.push([time]);
  }
  return runs;
}

function splitJpegs(bytes: Buffer): Buffer[] {
  const jpegs: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const join = bytes.indexOf(BETWEEN_JPEGS, start);
    const end = join < 0 ? bytes.length : join + BETWEEN_JPEGS.length / 2;
    jpegs.push(bytes.subarray(start, end));
    start = end;
  }
  return jpegs;
}
