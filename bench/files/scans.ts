// The built command's wall time, beside that of decoding alone.
import { duration, printTable, ratio } from "../table.js";
import { mediansOf } from "../timing.js";
import type { Footage } from "./footage.js";
import { COMMAND, DIST, decodeOnly, run, scanCommand } from "./processes.js";

const FAST = ["--only", "shots", "--fast"];
/** Linux's own record of the peak. The one that Node reports starts from the parent's. */
const PRINT_PEAK = `data:text/javascript,import{readFileSync as read}from"fs";process.on("exit",()=>console.error(read("/proc/self/status","utf8")))`;

/** `longShots` is a second file for `--fast`, with a cut every 30 s. */
export async function compareScans(news: string, longShots: string | undefined, runs: number): Promise<void> {
  const jobs = [
    { title: "Full scan", file: news, options: [], target: 1.4 },
    { title: "`--only shots`", file: news, options: ["--only", "shots"], target: 1.05 },
    { title: "`--only shots --fast`", file: news, options: FAST, target: 0.7 },
  ];
  if (longShots) jobs.push({ title: "The same, a cut every 30 s", file: longShots, options: FAST, target: 0.25 });
  const rows: string[][] = [];
  for (const { title, file, options, target } of jobs) {
    const probes = [() => scanCommand(file, options).milliseconds, () => decodeOnly(file).milliseconds];
    const [ours, decoder] = await mediansOf(probes, runs);
    rows.push([title, duration(ours), duration(decoder), ratio(ours / decoder), `${target}×`]);
  }
  printTable("Whole files, wall time", ["Job", "Ours", "`ffmpeg -f null -`", "Ratio", "Target"], rows);
}

export async function compareStartUp(runs: number): Promise<void> {
  const jobs = {
    "Node alone": ["--input-type=module", "--eval", ""],
    "`speechshot --version`": [COMMAND, "--version"],
    "Import, and make an analyser": [
      "--input-type=module",
      "--eval",
      `await (await import("${DIST}index.js")).createAnalyser()`,
    ],
  };
  const times = await mediansOf(
    Object.values(jobs).map((args) => () => run(process.execPath, args).milliseconds),
    runs,
  );
  const rows = Object.keys(jobs).map((title, i) => [title, duration(times[i]), duration(times[i] - times[0])]);
  printTable("Start-up", ["Job", "Time", "Added to Node's"], rows);
}

/** A full scan's wall time, and the peak memory of our own process, without ffmpeg's. */
function scanWithPeak(file: string): { milliseconds: number; megabytes: number } {
  const { milliseconds, stderr } = scanCommand(file, [], ["--import", PRINT_PEAK]);
  const peaks = [...stderr.matchAll(/^VmHWM:\s+(\d+) kB$/gm)].map(([, kilobytes]) => Number(kilobytes));
  return { milliseconds, megabytes: (Math.max(...peaks) * 1024) / 1e6 };
}

export async function compareInputs(footage: Footage, runs: number): Promise<void> {
  const files = {
    "720p, 3 s": footage.excerpt(3, 720, 2.5),
    "270p, 60 s": footage.excerpt(60, 270, 0.4),
    "1080p, 30 s": footage.excerpt(30, 1080, 5),
    "4K, 10 s": footage.excerpt(10, 2160, 20),
    "720p at 60 fps, 30 s": footage.excerpt(30, 720, 4, 60),
    "Twelve faces, 720p, 30 s": footage.crowd(),
    "No face, 720p, 60 s": footage.noFace(),
    "Sound alone, 120 s": footage.soundAlone(),
  };
  const rows: string[][] = [];
  for (const [title, file] of Object.entries(files)) {
    const peaks: number[] = [];
    const scan = () => {
      const { milliseconds, megabytes } = scanWithPeak(file);
      peaks.push(megabytes);
      return milliseconds;
    };
    const [ours, decoder] = await mediansOf([scan, () => decodeOnly(file).milliseconds], runs);
    rows.push([title, duration(ours), duration(decoder), ratio(ours / decoder), `${Math.max(...peaks).toFixed(0)} MB`]);
  }
  printTable("Other inputs, full scan", ["Input", "Ours", "`ffmpeg -f null -`", "Ratio", "Our peak memory"], rows);
}

/** One run each, since the longest takes minutes. */
export function compareLengths(footage: Footage): void {
  const lengths = [1, 10, 120];
  const scans = lengths.map((minutes) => footage.minutes(minutes)).map(scanWithPeak);
  const rows = scans.map(({ milliseconds, megabytes }, i) => [
    `${lengths[i]} min`,
    duration(milliseconds),
    ratio(milliseconds / scans[0].milliseconds),
    `${megabytes.toFixed(0)} MB`,
  ]);
  printTable("Length, full scan of 360p, one run each", ["Length", "Ours", "Against 1 min", "Our peak memory"], rows);
}
