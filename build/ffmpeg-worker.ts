import { buildSync } from "esbuild";
import { writeGenerated } from "./generated-file.js";

/** The embedded decoder's thread as a string, so that no bundler can leave its file behind. */
export function packFfmpegWorker(): void {
  const { outputFiles } = buildSync({
    entryPoints: ["src/media/node/worker.ts"],
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    target: "es2022",
  });
  writeGenerated("ffmpeg-worker.ts", `export const source: string = ${JSON.stringify(outputFiles[0].text)};\n`);
}
