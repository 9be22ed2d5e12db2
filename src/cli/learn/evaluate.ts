import type { Method } from "../../core/options.js";
import { type Scores, scoreClips } from "../../evaluation/score.js";
import { rates } from "../../evaluation/tally.js";
import { Wasm } from "../../kernels/wasm.js";
import { foldsOf, judged } from "../../model/cross-validate.js";
import { fitModel } from "../../model/fit-model.js";
import { loadModel } from "../../model/model.js";
import { nodePlatform } from "../../platform/node.js";
import type { LearningFlags } from "../flags.js";
import type { Run } from "../run.js";
import { analysisOptions } from "../scan/settings.js";
import { counted, print, say } from "../terminal.js";
import { readClips } from "./clips.js";

const TASKS = {
  speechShots: "speech shots",
  narratedShots: "narrated shots",
  transitions: "transitions",
  speakerChanges: "speaker changes",
} satisfies Partial<Record<keyof Scores, string>>;

type Task = keyof typeof TASKS;
type Figures = Partial<Record<Task, Record<string, number>>>;

const COLUMNS = {
  precision: "precision",
  recall: "recall",
  f1: "F",
  hits: "found",
  misses: "missed",
  falseAlarms: "false",
};

/** The tasks that the labels, or false alarms, gave something to count in. */
function figuresOf(scores: Scores): Figures {
  const all = (Object.keys(TASKS) as Task[]).map(
    (task) => [task, { ...rates(scores[task]), ...scores[task] }] as const,
  );
  return Object.fromEntries(all.filter(([, { f1 }]) => !Number.isNaN(f1)));
}

function tableOf(title: string, figures: Figures): string {
  const line = (name: string, cells: string[]): string =>
    `  ${name.padEnd(16)}${cells.map((cell) => cell.padStart(10)).join("")}\n`;
  const cell = (value: number, column: number): string =>
    Number.isNaN(value) ? "-" : value.toFixed(column < 3 ? 3 : 0);
  const rows = Object.entries(figures).map(([task, row]) =>
    line(
      TASKS[task as Task],
      Object.keys(COLUMNS).map((key, i) => cell(row[key], i)),
    ),
  );
  return `${title}\n${line("", Object.values(COLUMNS))}${rows.join("")}`;
}

export async function evaluateCommand(
  paths: string[],
  flags: LearningFlags & { folds: number; method?: Method; json?: boolean },
  run: Run,
): Promise<void> {
  const options = await analysisOptions(flags);
  const base = await loadModel(options.model);
  const clips = await readClips(paths, { ...options, decoder: flags.decoder }, run);
  if (!clips) return;
  const wasm = new Wasm(await nodePlatform.kernels());
  const asGiven = figuresOf(scoreClips(clips.map((clip) => judged(wasm, clip, base, options))));

  const folds = foldsOf(clips, flags.folds).filter(({ fitOn }) => fitOn.length > 0);
  const heldOut = folds.flatMap(({ fitOn, testOn }, i) => {
    say(`Fitting fold ${i + 1} of ${folds.length}.`);
    const { model } = fitModel(wasm, fitOn, base, flags.fromScratch);
    return testOn.map((clip) => judged(wasm, clip, model, options));
  });
  const crossValidated = folds.length > 0 ? figuresOf(scoreClips(heldOut)) : null;

  if (flags.json)
    return print(`${JSON.stringify({ clips: clips.length, folds: folds.length, asGiven, crossValidated })}\n`);
  await print(tableOf(`The ${flags.model ? "given" : "shipped"} model, on ${counted(clips.length, "clip")}`, asGiven));
  if (crossValidated)
    await print(tableOf(`\nTrained on these clips, cross-validated by file in ${folds.length} folds`, crossValidated));
}
