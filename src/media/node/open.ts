import type { ScanInput, ScanOptions } from "../../core/options.js";
import { FfmpegSource } from "../ffmpeg/ffmpeg-source.js";
import { localFile, peekInto } from "./local-file.js";
import { mp4Sizes } from "./mp4-sizes.js";
import { chooseFfmpeg } from "./node-ffmpeg.js";

export async function openWithFfmpeg(input: ScanInput, options: ScanOptions): Promise<FfmpegSource> {
  const { path, release } = await localFile(input, options.signal);
  try {
    const ffmpeg = await chooseFfmpeg(options);
    return new FfmpegSource(ffmpeg, ffmpeg.url(path), { ...options, expectedSizes: peekInto(path, mp4Sizes) }, release);
  } catch (error) {
    await release();
    throw error;
  }
}
