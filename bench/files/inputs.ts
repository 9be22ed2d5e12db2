// Full scans of many kinds and lengths of input, by the command and the API, with the memory that they take.
import { beside, duration, megabytes, printTable, ratio } from "../table.js";
import { mediansOf } from "../timing.js";
import type { Footage } from "./footage.js";
import { decodeOnly, type Run, scanApi, scanCommand } from "./processes.js";

/** Prints Linux's own records at the end: Node's peak starts from the parent's, and it has no time for one thread. */
const RECORDED = [
  "--import",
  `data:text/javascript,import{readFileSync as read}from"fs";process.on("exit",()=>console.error(["status","schedstat"].map(name=>read("/proc/self/"+name,"utf8")).join("")))`,
];

/** Of our own process, without ffmpeg's. */
function peakBytes({ stderr }: Run): number {
  return 1024 * Math.max(...[...stderr.matchAll(/^VmHWM:\s+(\d+) kB$/gm)].map(([, kilobytes]) => Number(kilobytes)));
}

function mainThreadMilliseconds({ stderr }: Run): number {
  return Number(/^(\d+) \d+ \d+$/m.exec(stderr)?.[1]) / 1e6;
}

/** `files` are by their titles. */
export async function compareInputs(files: Record<string, string>, runs: number): Promise<void> {
  const rows: string[][] = [];
  for (const [title, file] of Object.entries(files)) {
    let peak = 0;
    const probes = [() => scanCommand(file, [], RECORDED), () => scanApi(file, RECORDED), () => decodeOnly(file)].map(
      (probe) => () => {
        const run = probe();
        peak = Math.max(peak, peakBytes(run));
        return run.milliseconds;
      },
    );
    const [command, api, decoder] = await mediansOf(probes, runs);
    rows.push([title, duration(decoder), beside(command, decoder), beside(api, decoder), megabytes(peak)]);
  }
  printTable("Node, full scan", ["Input", "`ffmpeg -f null -`", "Command", "API", "Our peak memory"], rows);
}

/** One run each, since the longest takes minutes. */
export function compareLengths(footage: Footage): void {
  let shorter: number | undefined;
  const rows = [1.2, 12, 120].map((minutes) => {
    const file = footage.minutes(minutes);
    const scans = [scanCommand(file, [], RECORDED), scanApi(file, RECORDED)];
    const growth = shorter ? ratio(scans[0].milliseconds / shorter) : "";
    shorter = scans[0].milliseconds;
    const [command, api] = scans.map((run) => `${duration(run.milliseconds)}, ${megabytes(peakBytes(run))}`);
    return [`${minutes} min`, command, growth, api];
  });
  printTable("Length, full scan of 360p, one run each", ["Length", "Command", "Against a tenth", "API"], rows);
}

/** The main thread's time is the least that any number of cores could bring a scan to. */
export function compareSharing(file: string): void {
  const rows = ["1", "6", "16"].map((jobs) => {
    const run = scanCommand(file, ["--jobs", jobs], RECORDED);
    return [
      `\`--jobs ${jobs}\``,
      duration(run.milliseconds),
      duration(mainThreadMilliseconds(run)),
      megabytes(peakBytes(run)),
    ];
  });
  printTable("One long file, one run each", ["Option", "Wall time", "Main thread's CPU", "Our peak memory"], rows);
}
