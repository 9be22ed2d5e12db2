// Where a scan's time goes, from a CPU profile of the built command, so that the product needs no timers.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import type { Profiler, Runtime } from "node:inspector";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sum } from "../../src/core/numbers.js";
import { duration, printTable } from "../table.js";
import { DIST, scanCommand } from "./processes.js";

/** Folders that serve several stages. Their time, like a kernel's, counts for the stage that called them. */
const SHARED = new Set(["src/core", "src/kernels", "src/learning", "src/generated"]);
const OUTSIDE = "Node: start-up and pipes";
const SPECIAL: Record<string, string> = {
  "(idle)": "Waiting for the decoder",
  "(garbage collector)": "Garbage collection",
};

const folders = new Map<string, (string | undefined)[]>();

/** The source folder of each line of a built file, from the comment that the bundler puts before each module. */
function foldersByLine(url: string): (string | undefined)[] {
  let folder: string | undefined;
  return readFileSync(new URL(url), "utf8")
    .split("\n")
    .map((line) => {
      folder = /^\/\/ (src\/[\w-]+)\//.exec(line)?.[1] ?? (line.startsWith("// src/") ? undefined : folder);
      return folder;
    });
}

function stageOf({ url, lineNumber, functionName }: Runtime.CallFrame): string | undefined {
  if (!url.startsWith(DIST.href)) return Object.hasOwn(SPECIAL, functionName) ? SPECIAL[functionName] : undefined;
  if (!folders.has(url)) folders.set(url, foldersByLine(url));
  const folder = folders.get(url)?.[lineNumber];
  return folder && !SHARED.has(folder) ? folder : undefined;
}

function addProfile(totals: Map<string, number>, { nodes, samples = [], timeDeltas = [] }: Profiler.Profile): void {
  const stages = new Map<number, string>();
  // A node comes before its children, which start with its stage.
  for (const { id, callFrame, children = [] } of nodes) {
    const stage = stageOf(callFrame) ?? stages.get(id) ?? OUTSIDE;
    for (const node of [id, ...children]) stages.set(node, stage);
  }
  for (const [i, node] of samples.entries()) {
    const stage = stages.get(node) ?? OUTSIDE;
    totals.set(stage, (totals.get(stage) ?? 0) + timeDeltas[i] / 1000);
  }
}

export function profileStages(file: string, runs: number): void {
  const folder = mkdtempSync(join(tmpdir(), "speechshot-profile-"));
  const totals = new Map<string, number>();
  try {
    for (let run = 0; run < runs; run++) scanCommand(file, [], ["--cpu-prof", `--cpu-prof-dir=${folder}`]);
    for (const name of readdirSync(folder)) addProfile(totals, JSON.parse(readFileSync(join(folder, name), "utf8")));
  } finally {
    rmSync(folder, { recursive: true });
  }
  const whole = sum([...totals.values()]);
  const rows = [...totals]
    .sort(([, a], [, b]) => b - a)
    .map(([stage, time]) => [stage, duration(time / runs), `${((100 * time) / whole).toFixed(1)}%`]);
  printTable("A full scan by stage, mean wall time under the profiler", ["Stage", "Time", "Share"], rows);
}
