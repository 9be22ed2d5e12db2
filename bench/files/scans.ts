// The built command's wall time, beside that of decoding alone.
import { duration, printTable, ratio } from "../table.js";
import { mediansOf } from "../timing.js";
import { COMMAND, DIST, decodeOnly, run, scanCommand } from "./processes.js";

const FAST = ["--only", "shots", "--fast"];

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
