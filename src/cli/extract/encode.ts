import { SpeechshotError } from "../../core/errors.js";
import type { Rational } from "../../core/result.js";
import { runFailure } from "../../media/ffmpeg/failures.js";
import { type Ffmpeg, type Handlers, invoke } from "../../media/ffmpeg/ffmpeg.js";
import type { Size } from "../../picture/geometry.js";
import { outputError } from "../failures.js";

/** The picture of a clip or a reel. */
export interface Canvas extends Size {
  exactFrameRate: Rational;
}

export const H264 = "-c:v libx264 -preset veryfast -crf 18".split(" ");
export const AAC = "-c:a aac -b:a 192k".split(" ");
/** The source's own chapters and timecode would be wrong in a part of it. */
export const MP4 = "-map_metadata -1 -map_chapters -1 -movflags +faststart -f mp4".split(" ");
export const DEINTERLACE = "yadif=deint=interlaced";

/** ffmpeg can end with status 0 after these. */
const WRITE_FAILED = /No space left|quota exceeded|File too large|Error (writing trailer|closing file)/i;

/** Runs ffmpeg to write files that the caller has chosen afresh. Gives what it wrote to its standard output. */
export async function encode(
  ffmpeg: Ffmpeg,
  args: string[],
  signal?: AbortSignal,
  log?: Handlers["log"],
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  const consume: Handlers["consume"] = (output) => void chunks.push(Buffer.from(output.take(output.length)));
  const ending = await invoke(ffmpeg, ["-y", "-max_error_rate", "1", ...args], { log, consume }, signal);
  const complaints = [...ending.complaints.map(({ text }) => text), String(ending.status)];
  const unwritten = complaints.find((text) => WRITE_FAILED.test(text));
  if (unwritten) {
    const code = /No space left|quota/i.test(unwritten) ? "ENOSPC" : undefined;
    throw outputError("the video", { code, message: unwritten.split(": ").at(-1) });
  }
  if (complaints.some((text) => /Unknown encoder|Unrecognized option '(crf|preset)/.test(text))) {
    throw new SpeechshotError("DECODER_MISSING", "this ffmpeg cannot encode H.264: add --decoder embedded");
  }
  if (ending.status !== 0) throw runFailure(ending, ffmpeg);
  return Buffer.concat(chunks);
}

export function framesIn(seconds: number, { exactFrameRate: { numerator, denominator } }: Canvas): number {
  return Math.max(1, Math.round((seconds * numerator) / denominator));
}

export function secondsOf(frames: number, { exactFrameRate: { numerator, denominator } }: Canvas): number {
  return (frames * denominator) / numerator;
}

export function rateOf({ exactFrameRate: { numerator, denominator } }: Canvas): string {
  return `${numerator}/${denominator}`;
}

/** Filters that give exactly so many frames of the canvas, with the whole picture in the middle of each. */
export function fitFilters(picture: Size, canvas: Canvas, frames: number): string[] {
  const scale = Math.min(canvas.width / picture.width, canvas.height / picture.height);
  const seconds = secondsOf(frames, canvas).toFixed(6);
  return [
    DEINTERLACE,
    `scale=${even(picture.width * scale)}:${even(picture.height * scale)}:out_range=tv`,
    "format=yuv420p",
    `pad=${even(canvas.width)}:${even(canvas.height)}:-1:-1`,
    "setsar=1",
    `fps=${rateOf(canvas)}:start_time=0:eof_action=pass`,
    `tpad=stop_mode=clone:stop_duration=${seconds}`,
    `trim=end_pts=${frames}`,
  ];
}

/** Filters that fill gaps with silence, and give sound of exactly this length. */
export function soundFilters(seconds: number): string[] {
  return ["aresample=async=1:first_pts=0", `apad=whole_dur=${seconds.toFixed(6)}`, `atrim=end=${seconds.toFixed(6)}`];
}

function even(side: number): number {
  return Math.max(2, 2 * Math.round(side / 2));
}
