import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ScanResult } from "../../core/result.js";
import { lengthOf } from "../../core/spans.js";
import { filterResult } from "../../export/filter.js";
import { STORED_RESULT } from "../../export/stored-result.js";
import { clockTime } from "../../export/text.js";
import { UsageError } from "../failures.js";
import { findInputs, type Input, MEDIA, RESULTS, STANDARD_INPUT } from "../files/inputs.js";
import { uniqueNames } from "../files/output-names.js";
import { readStored } from "../files/stored-results.js";
import type { AnalysisFlags, FilterFlags, MachineFlags } from "../flags.js";
import { filterOf } from "../presentation.js";
import { withProgress } from "../progress.js";
import type { Run } from "../run.js";
import { Scanner } from "../scan/scanner.js";
import { analysisOptions } from "../scan/settings.js";
import { counted, say } from "../terminal.js";
import { writeClip } from "./clip.js";
import { Destination } from "./destination.js";
import { findResults } from "./find-results.js";
import { Footage } from "./footage.js";
import { commonCanvas, Reel } from "./reel.js";
import { stillsAt } from "./stills.js";

interface ExtractFlags extends AnalysisFlags, MachineFlags, FilterFlags {
  out?: string;
  reel?: string;
  keyFrames?: boolean;
  results?: string;
  all?: boolean;
  force?: boolean;
}

/** One input's chosen shots. */
interface Selection extends Pick<ScanResult, "shots"> {
  path: string;
  /** What its clips are called, before their times. */
  name: string;
  footage: Footage;
}

/** The clips of an earlier run may lie in a folder that is read. */
const FOOTAGE = {
  ...MEDIA,
  matches: (name: string) => MEDIA.matches(name) && !/\.\d\d-\d\d-\d\d\.\d{3}\.mp4$/.test(name),
};
const KEY_FRAME = { quantiser: 2 };

export async function extractCommand(paths: string[], flags: ExtractFlags, run: Run): Promise<void> {
  checkUsage(paths, flags);
  const { out, reel } = flags;
  const inputs = findInputs(paths, FOOTAGE, run.failures);
  const destination = new Destination([...paths, ...inputs.map(({ path }) => path)], flags.force);
  if (reel !== undefined) destination.check(reel);
  const selections = await select(inputs, flags, run);
  if (selections.length === 0) {
    if (run.failures.length > 0) return;
    throw new Error("no shot passes the filter, so there is nothing to extract (--all takes every shot)");
  }
  if (out !== undefined) {
    const written = await writeEach(selections, out, flags.keyFrames ?? false, destination, run);
    if (written > 0) say(`Wrote ${counted(written, flags.keyFrames ? "key frame" : "clip")} to ${out}.`);
  }
  if (reel !== undefined) await writeReel(selections, reel, destination, run);
}

function checkUsage(paths: string[], { out, reel, keyFrames }: ExtractFlags): void {
  if (out === undefined && (reel === undefined || keyFrames)) {
    throw new UsageError("say where to write: --out DIR for clips or key frames, --reel FILE.mp4 for one reel");
  }
  if (reel !== undefined && !/\.(mp4|m4v)$/i.test(reel)) throw new UsageError("a reel is an MP4: end its name in .mp4");
  if (paths.includes(STANDARD_INPUT)) throw new UsageError("extract needs files, not standard input");
  if (paths.some(RESULTS.matches)) throw new UsageError("name the video first: extract VIDEO --results RESULT.json");
}

/** Scans the inputs that have no stored result, and leaves out those with no shot to extract. */
async function select(inputs: Input[], flags: ExtractFlags, run: Run): Promise<Selection[]> {
  const stored = findResults(inputs, flags.results);
  const unscanned = inputs.filter((_, index) => stored[index] === undefined);
  const scanner = new Scanner(run, flags, await analysisOptions(flags), { format: "json", filter: {} });
  const scanned = new Map<Input, ScanResult>();
  await scanner.scan(
    unscanned,
    ({ result }, index) => scanned.set(unscanned[index], result),
    (pending) => Promise.all(pending),
  );
  const summary = scanner.summary();
  if (summary) say(summary);

  const filter = filterOf({ ...flags, label: flags.label ?? (flags.all || flags.only ? undefined : ["speech"]) });
  const options = { decoder: flags.decoder, audioTrack: flags.audioTrack, signal: run.signal };
  const names = uniqueNames(inputs);
  const selections: Selection[] = [];
  for (const [index, input] of inputs.entries()) {
    await run.attempt(input.path, async () => {
      const path = stored[index];
      const result = path === undefined ? scanned.get(input) : (await readStored(path, STORED_RESULT)).value;
      const shots = result ? filterResult(result, filter).shots : [];
      if (!result || shots.length === 0) return;
      const footage = await Footage.open(input.path, result.media, options);
      selections.push({ path: input.path, name: names[index], shots, footage });
    });
  }
  return selections;
}

/** Does the work for each input under one bar. The work calls `advance` after each of its shots. */
function overShots(
  selections: Selection[],
  run: Run,
  work: (selection: Selection, advance: (share: number) => void) => Promise<void>,
): Promise<void> {
  const seconds = selections.map(({ shots }) => shots.reduce((total, shot) => total + lengthOf(shot), 0));
  return withProgress("extracting", seconds, async (bar) => {
    for (const [index, selection] of selections.entries()) {
      await run.attempt(selection.path, () => work(selection, (share) => bar.update(index, share)));
      bar.update(index, 1);
    }
  });
}

async function writeEach(
  selections: Selection[],
  out: string,
  stills: boolean,
  destination: Destination,
  run: Run,
): Promise<number> {
  let written = 0;
  await overShots(selections, run, async ({ name, shots, footage }, advance) => {
    const pathAt = (time: number) =>
      join(out, `${name}.${clockTime(time).replaceAll(":", "-")}.${stills ? "jpg" : "mp4"}`);
    const times = shots.flatMap((shot) => (stills ? shot.keyFrames : [shot.start]));
    for (const time of times) destination.check(pathAt(time));
    const write = async (time: number, make: (file: string) => Promise<void> | void) => {
      await destination.write(pathAt(time), make);
      written++;
      advance(time / shots[shots.length - 1].end);
    };
    if (stills) {
      for await (const [time, jpeg] of stillsAt(footage, times, KEY_FRAME))
        await write(time, (file) => writeFileSync(file, jpeg));
    } else {
      for (const shot of shots) await write(shot.start, (file) => writeClip(footage, shot, file));
    }
  });
  return written;
}

async function writeReel(selections: Selection[], path: string, destination: Destination, run: Run): Promise<void> {
  const canvas = commonCanvas(selections.map(({ footage, shots }) => ({ video: footage.video, shots })));
  let summary = "";
  await destination.write(path, async (file, folder) => {
    const reel = new Reel(canvas, folder);
    let parts = 0;
    await overShots(selections, run, async ({ shots, footage }, advance) => {
      for (const shot of shots) {
        await reel.add(footage, shot);
        parts++;
        advance(shot.start / shots[shots.length - 1].end);
      }
    });
    if (parts === 0) throw new Error("no shot could be cut, so there is no reel");
    await reel.write(file, selections[0].footage.options);
    summary = `Wrote ${counted(parts, "shot")} (${clockTime(reel.seconds)}) to ${path}.`;
  });
  say(summary);
}
