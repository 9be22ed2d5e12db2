#!/usr/bin/env node
import { Command, Option } from "commander";
import { METHODS } from "../core/options.js";
import {
  addAnalysisFlags,
  addFilterFlags,
  addLearningFlags,
  addMachineFlags,
  addOutputFlags,
  addQueueFlags,
  decoderOption,
  numberFrom,
} from "./flags.js";
import { EXIT_USAGE, Run } from "./run.js";
import { VERSION } from "./version.js";

type Work<Flags> = (paths: string[], flags: Flags, run: Run) => Promise<void>;

const program = new Command("speechshot")
  .description("Finds shots and speaker changes in video, and whether the face on screen is the one speaking.")
  .version(VERSION)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_USAGE))
  .addHelpText("after", examples("scan news.mp4", "scan archive --out results", "help scan"));

/** A command's work is imported only when it runs, to keep start-up short. */
function command<Flags>(usage: string, description: string, load: () => Promise<Work<Flags>>): Command {
  return program
    .command(usage)
    .description(description)
    .action(function (this: Command) {
      return Run.start(async (run) => (await load())(this.args, this.opts() as Flags, run));
    });
}

function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((line) => `  speechshot ${line}`).join("\n")}`;
}

function withFlags(target: Command, ...groups: ((command: Command) => Command)[]): Command {
  return groups.reduce((result, add) => add(result), target);
}

withFlags(
  command("scan <inputs...>", "scan media files, folders of them, or - for standard input", async () => {
    return (await import("./scan/command.js")).scanCommand;
  }),
  addOutputFlags,
  addFilterFlags,
  addAnalysisFlags,
  addMachineFlags,
).addHelpText(
  "after",
  examples(
    "scan news.mp4",
    "scan news.mp4 --format edl --label speech > sound-bites.edl",
    "scan news.mp4 --only shots --start 1:30 --end 2:00",
    "scan archive --out results",
    "scan - --format json < news.ts",
  ),
);

withFlags(
  command("export <results...>", "convert stored results, or folders of them, without scanning again", async () => {
    return (await import("./export.js")).exportCommand;
  }),
  addOutputFlags,
  addFilterFlags,
)
  .optionsGroup("Media:")
  .option("--media <file>", "the file that a result came from, where `scan --out` did not record it")
  .addOption(decoderOption())
  .addHelpText(
    "after",
    examples(
      "export results --format csv --label speech --min-length 3 > sound-bites.csv",
      "export results/news.json --format html > news.html",
      "export results --format otio --out timelines",
    ),
  );

withFlags(
  command("extract <inputs...>", "cut the speech shots out, as clips, one reel or images", async () => {
    return (await import("./extract/command.js")).extractCommand;
  })
    .optionsGroup("Output:")
    .option("-o, --out <dir>", "write each shot as DIR/NAME.HH-MM-SS.mmm.mp4")
    .option("--key-frames", "write each shot's key frames there as JPEG, instead of a clip")
    .option("--reel <file>", "join all the shots in one MP4")
    .option("--results <path>", "use this stored result, or folder of them, instead of scanning again")
    .option("--force", "replace files that exist"),
  (target) => addFilterFlags(target).addOption(new Option("--all", "every label, not speech alone").conflicts("label")),
  addAnalysisFlags,
  addMachineFlags,
).addHelpText(
  "after",
  examples(
    "extract news.mp4 --out clips",
    "extract archive --results results --min-length 3 --reel sound-bites.mp4",
    "extract news.mp4 --all --key-frames --out stills",
  ),
);

withFlags(
  command(
    "train <clips...>",
    "fit a model on clips, or folders of them, that have NAME.labels.json beside them",
    async () => {
      return (await import("./learn/train.js")).trainCommand;
    },
  )
    .requiredOption("-o, --out <file>", "write the model here")
    .option("--force", "replace that file if it exists"),
  addLearningFlags,
).addHelpText("after", examples("train labelled --out ours.json", "scan news.mp4 --model ours.json"));

withFlags(
  command("evaluate <clips...>", "score a model on labelled clips, and what training on them would give", async () => {
    return (await import("./learn/evaluate.js")).evaluateCommand;
  })
    .option("--folds <n>", "cross-validate by file in this many folds; 0 only scores", numberFrom(0, 100, true), 5)
    .addOption(new Option("--method <method>", "`paper` runs each stage as published").choices(METHODS))
    .option("--json", "print JSON"),
  addLearningFlags,
).addHelpText("after", examples("evaluate labelled", "evaluate held-back --model ours.json --folds 0"));

withFlags(
  command("enqueue <folder>", "queue a shared folder's files for workers on several machines", async () => {
    return (await import("./queue/enqueue.js")).enqueueCommand;
  }),
  addQueueFlags,
  (target) => addOutputFlags(target, { outRequired: true }),
  addFilterFlags,
  addAnalysisFlags,
).addHelpText("after", examples("enqueue /mnt/archive --out /mnt/results --redis redis://HOST:6379"));

withFlags(
  command("worker <folder>", "scan queued files, reading only below this folder", async () => {
    return (await import("./queue/worker.js")).workerCommand;
  }).requiredOption("-o, --out <dir>", "write only below this folder"),
  addMachineFlags,
  addQueueFlags,
)
  .option("--until-empty", "stop when no job is left")
  .option("--stall-timeout <seconds>", "take over a silent worker's file after this long", numberFrom(1, 86400), 30)
  .addHelpText("after", examples("worker /mnt/archive --out /mnt/results --redis redis://HOST:6379"));

withFlags(
  command("status", "count the queue's jobs, and list those that failed", async () => {
    return (await import("./queue/status.js")).statusCommand;
  }),
  addQueueFlags,
)
  .option("--json", "print JSON")
  .addHelpText("after", examples("status --redis redis://HOST:6379"));

// A failed write is reported where it was made; unheard, its event would also crash the process.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
await program.parseAsync();
