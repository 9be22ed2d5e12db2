import type { ScanInput, ScanOptions } from "../../core/options.js";
import type { Size } from "../../picture/geometry.js";
import type { Input } from "../ffmpeg/arguments.js";
import { FfmpegSource } from "../ffmpeg/ffmpeg-source.js";
import { localFile, peekInto } from "./local-file.js";
import { mp4Sizes } from "./mp4-sizes.js";
import { chooseFfmpeg } from "./node-ffmpeg.js";

const SOUND_FILE = /\.(wav|mp3|flac|aac|opus|oga|mka|aiff?)$/i;

export async function openWithFfmpeg(input: ScanInput, options: ScanOptions): Promise<FfmpegSource> {
  const { path, release } = await localFile(input, options.signal);
  try {
    const ffmpeg = await chooseFfmpeg(options);
    const expectedSizes = peekInto(path, mp4Sizes);
    const hints = { expectedSizes, expectedAlone: loneStream(path, expectedSizes) };
    return new FfmpegSource(ffmpeg, ffmpeg.url(path), { ...options, ...hints }, release);
  } catch (error) {
    await release();
    throw error;
  }
}

/** A guess, by an MP4's tracks or else by the name. Where it is right, ffmpeg need not start twice. */
function loneStream(path: string, tracks: Size[]): Input["expectedAlone"] {
  if (tracks.length === 1) return tracks[0].width > 0 ? "video" : "audio";
  return SOUND_FILE.test(path) ? "audio" : undefined;
}
