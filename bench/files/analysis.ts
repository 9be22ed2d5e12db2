// The analyser alone, on frames that are already in memory, beside the CPU time that decoding them takes.
import { join } from "node:path";
import { buildSync } from "esbuild";
import { duration, printTable, ratio } from "../table.js";
import { mediansOf } from "../timing.js";
import { CACHE, decodeOnly, run } from "./processes.js";

/** Each run is a new process, which no other part's garbage or compiled code can reach. */
function analysisMilliseconds(script: string, file: string): number {
  const pipeline = 'ffmpeg -v error -i "$1" -an -f rawvideo -pix_fmt yuv420p - | "$2" "$3" "$1"';
  return Number(run("sh", ["-c", pipeline, "sh", file, process.execPath, script]).stdout);
}

function decoderMilliseconds(file: string): number {
  const { stderr } = decodeOnly(file, ["-benchmark", "-threads", "1"]);
  const [, user, system] = /utime=([\d.]+)s stime=([\d.]+)s/.exec(stderr) ?? [];
  return 1000 * (Number(user) + Number(system));
}

export async function compareAnalysis(file: string, runs: number): Promise<void> {
  // Bundled, since the TypeScript loader would add its own time.
  const script = join(CACHE, "analyse-frames.mjs");
  const define = { "import.meta.url": JSON.stringify(import.meta.url) };
  buildSync({
    entryPoints: ["bench/files/analyse-frames.ts"],
    outfile: script,
    bundle: true,
    platform: "node",
    format: "esm",
    define,
  });
  const [ours, decoder] = await mediansOf(
    [() => analysisMilliseconds(script, file), () => decoderMilliseconds(file)],
    runs,
  );
  printTable(
    "Analysis alone, frames in memory, CPU time",
    ["Ours", "ffmpeg on one thread", "Ratio", "Target"],
    [[duration(ours), duration(decoder), ratio(ours / decoder), "0.25×"]],
  );
}
