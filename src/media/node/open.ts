import type { ScanInput, ScanOptions } from "../../core/options.js";
import { FfmpegSource } from "../ffmpeg/ffmpeg-source.js";
import { localFile } from "./local-file.js";
import { chooseFfmpeg } from "./node-ffmpeg.js";

export async function openWithFfmpeg(input: ScanInput, options: ScanOptions): Promise<FfmpegSource> {
  const ffmpeg = await chooseFfmpeg(options);
  const { path, release } = await localFile(input, options.signal);
  return new FfmpegSource(ffmpeg, ffmpeg.url(path), options, release);
}
