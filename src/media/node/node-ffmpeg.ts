import { statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { SpeechshotError } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import type { Ffmpeg } from "../ffmpeg/ffmpeg.js";
import { SystemFfmpeg } from "./system-ffmpeg.js";

const ANY_EXECUTE = 0o111;

export interface NodeFfmpeg extends Ffmpeg {
  /** What to call a file of this machine in its arguments. */
  url(path: string, use?: "read" | "write"): string;
}

export async function chooseFfmpeg({
  decoder = "auto",
  hwaccel,
}: Pick<ScanOptions, "decoder" | "hwaccel">): Promise<NodeFfmpeg> {
  const program =
    decoder === "embedded" ? undefined : findProgram(process.platform === "win32" ? "ffmpeg.exe" : "ffmpeg");
  if (program) return new SystemFfmpeg(program);
  if (decoder === "system") throw new SpeechshotError("DECODER_MISSING", "ffmpeg is not on the PATH");
  if (hwaccel) throw new SpeechshotError("DECODER_MISSING", "hardware decoding needs the system's ffmpeg, on the PATH");
  const { WorkerFfmpeg } = await import("./worker-ffmpeg.js");
  return new WorkerFfmpeg();
}

/** Relative entries of the PATH are passed over, as the working folder may hold what others uploaded. */
function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() === true && (process.platform === "win32" || (stats.mode & ANY_EXECUTE) !== 0);
  } catch {
    return false;
  }
}
