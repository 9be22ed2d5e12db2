// The flags that several commands share, and the types that commander parses them into.
import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { BACKENDS, FUSIONS, METHODS, PARTS, type ScanOptions } from "../core/options.js";
import { SHOT_LABELS, type ShotLabel } from "../core/result.js";
import type { ShotFilter } from "../export/filter.js";
import { FORMAT_NAMES, type FormatName } from "../export/format-names.js";
import { TIMECODE_PATTERN } from "../export/timecode.js";

/** What changes a result. `model` is a path. */
export type AnalysisFlags = Pick<
  ScanOptions,
  | "only"
  | "fast"
  | "start"
  | "end"
  | "audioTrack"
  | "minShotLength"
  | "sensitivity"
  | "method"
  | "fusion"
  | "lambda"
  | "detail"
> & { model?: string };

/** What changes only how a result is reached. */
export type MachineFlags = Pick<ScanOptions, "backend" | "decoder" | "hwaccel"> & { jobs: number };

export type LearningFlags = Pick<ScanOptions, "decoder"> & { model?: string; fromScratch?: boolean };

export type FilterFlags = Omit<ShotFilter, "labels"> & { label?: ShotLabel[] };

export interface OutputFlags extends FilterFlags {
  format?: FormatName;
  out?: string;
  force?: boolean;
  startTimecode?: string;
}

export function numberFrom(low: number, high = Infinity, whole = false): (text: string) => number {
  return (text) => {
    const value = (whole ? /^\d+$/ : /^(\d+\.?\d*|\.\d+)$/).test(text) ? Number(text) : Number.NaN;
    if (value >= low && value <= high) return value;
    const range = high === Infinity ? `of ${low} or more` : `from ${low} to ${high}`;
    throw new InvalidArgumentError(`Expected a ${whole ? "whole " : ""}number ${range}.`);
  };
}

export function seconds(text: string): number {
  if (!/^(\d*\.?\d+s?|\d+(:[0-5]?\d){1,2}(\.\d+)?)$/.test(text)) {
    throw new InvalidArgumentError("Expected seconds (90.5) or a time (1:30.5, 0:01:30.5).");
  }
  return text.split(":").reduce((total, part) => total * 60 + Number.parseFloat(part), 0);
}

function labels(text: string, earlier: ShotLabel[] = []): ShotLabel[] {
  const chosen = text.split(",").map((word) => SHOT_LABELS.find((label) => label === word.trim()));
  if (!chosen.every((label) => label !== undefined)) {
    throw new InvalidArgumentError(`Allowed choices are ${SHOT_LABELS.join(", ")}.`);
  }
  return [...earlier, ...chosen];
}

function timecode(text: string): string {
  if (TIMECODE_PATTERN.test(text)) return text;
  throw new InvalidArgumentError("Expected HH:MM:SS:FF, or HH:MM:SS;FF for drop-frame.");
}

export function addOutputFlags(command: Command, { outRequired = false } = {}): Command {
  const out = new Option("-o, --out <dir>", "write DIR/NAME.json (or the format's extension) for each input");
  return command
    .optionsGroup("Output:")
    .addOption(new Option("-f, --format <format>", "print or write this format").choices(FORMAT_NAMES))
    .addOption(out.makeOptionMandatory(outRequired))
    .option("--force", "redo finished files, and replace files that are in the way")
    .option("--start-timecode <timecode>", "use this instead of the file's own; HH:MM:SS;FF is drop-frame", timecode);
}

export function addFilterFlags(command: Command): Command {
  return command
    .optionsGroup("Keep only some shots:")
    .addOption(new Option("--label <labels>", `any of ${SHOT_LABELS.join(",")}`).argParser(labels).conflicts("only"))
    .option("--min-length <seconds>", "at least this long", seconds)
    .addOption(
      new Option("--min-confidence <0-1>", "at least this sure").argParser(numberFrom(0, 1)).conflicts("only"),
    );
}

export function addAnalysisFlags(command: Command): Command {
  return command
    .optionsGroup("Analysis:")
    .addOption(new Option("--only <part>", "find shot boundaries alone, or speaker changes alone").choices(PARTS))
    .option("--fast", "with --only shots, decode fully only where key frames show a change")
    .option("--start <time>", "scan from here, in seconds or [H:]M:S; times stay on the file's clock", seconds)
    .option("--end <time>", "scan up to here", seconds)
    .option("--audio-track <n>", "hear this track, from 0 (default: as a player would)", numberFrom(0, Infinity, true))
    .option("--min-shot-length <seconds>", "join a shorter shot to a neighbour", seconds)
    .option("--sensitivity <0-1>", "higher finds more transitions and changes (default: 0.5)", numberFrom(0, 1))
    .option("--model <file>", "use a model from `speechshot train`")
    .addOption(new Option("--method <method>", "`paper` runs each stage as published").choices(METHODS))
    .addOption(new Option("--fusion <way>", "how the picture informs speaker changes").choices(FUSIONS))
    .option("--lambda <weight>", "BIC's penalty; higher finds fewer speaker changes", numberFrom(0))
    .option("--detail", "add face paths, and lip and loudness curves, to the JSON");
}

export function decoderOption(): Option {
  return new Option("--decoder <which>", "the system's ffmpeg or the embedded one").choices([
    "auto",
    "system",
    "embedded",
  ]);
}

export function addMachineFlags(command: Command): Command {
  const jobs = new Option("-j, --jobs <n>", "use this many cores: for files at once, or parts of a long one").argParser(
    numberFrom(1, Infinity, true),
  );
  return command
    .optionsGroup("This machine:")
    .addOption(new Option("--backend <backend>", "where the pixel kernels run").choices(BACKENDS))
    .addOption(decoderOption())
    .option("--hwaccel <name>", "ffmpeg's hardware decoder: cuda, vaapi, videotoolbox, auto...")
    .addOption(jobs.default(availableParallelism(), "one a core"));
}

export function addLearningFlags(command: Command): Command {
  return command
    .option("--model <file>", "start from this model, not the shipped one")
    .option("--from-scratch", "fit the two speech stages on these clips alone, instead of adapting the model's")
    .addOption(decoderOption());
}

export function addQueueFlags(command: Command): Command {
  const redis = new Option("--redis <url>", "such as redis://HOST:6379, or rediss:// for TLS");
  return command
    .optionsGroup("Queue:")
    .addOption(redis.env("SPEECHSHOT_REDIS").makeOptionMandatory())
    .option("--queue <name>", "one for each archive", "speechshot");
}
