// Prints the accuracy of speaker changes as Markdown: npx tsx training/studies/speakers.ts CORPUS
// The networks never saw these clips. All the rest of the model is fitted again without each clip's fold.
import { printTable } from "../../bench/table.js";
import { mean, median, range } from "../../src/core/numbers.js";
import type { Span, Turn } from "../../src/core/result.js";
import { coverage, lengthOf } from "../../src/core/spans.js";
import { scoreClips } from "../../src/evaluation/score.js";
import { emptyTally, rates, record, type Tally } from "../../src/evaluation/tally.js";
import { compileKernels } from "../../src/kernels/compile.js";
import { Wasm } from "../../src/kernels/wasm.js";
import { SHIPPED_MODEL } from "../../src/model/shipped.js";
import type { SpeakerClip } from "../../src/speakers/fit.js";
import { type SpeakerOptions, Voices } from "../../src/speakers/voices.js";
import { corpusArgument, corpusFiles } from "../corpus.js";
import { labelledClips } from "../speakers/labelled.js";
import { corpusBackgrounds, madeUpProgrammes, noises, splitReaders } from "../speakers/material.js";
import { decodeSounds, featuresOf, readersOf } from "../speakers/sounds.js";
import { splicedReadings } from "../speakers/spliced.js";
import { prepare, REAL_WEIGHT, weighEvidence } from "../speakers/weigh.js";

type Trial = SpeakerClip & { voices: Voices };

const FOLDS = 9;

const corpus = corpusArgument();
const wasm = new Wasm(await compileKernels());
const shipped = SHIPPED_MODEL.speakers;

const trial = <T extends SpeakerClip>(clip: T, model = shipped): T & Trial => ({
  ...clip,
  voices: new Voices(wasm, clip.features, model),
});
const find = ({ voices, features, picture }: Trial, options: SpeakerOptions) =>
  voices.findSpeakers(features, picture, options);
const fixed = (value: number): string => (Number.isNaN(value) ? "–" : value.toFixed(3));

async function crossValidated(): Promise<(Trial & { name: string })[]> {
  const clips = await labelledClips(wasm, corpus, shipped);
  const train = clips.filter((clip) => clip.train);
  const real = train.map((clip) => prepare(wasm, shipped, clip, REAL_WEIGHT));
  const programmes = madeUpProgrammes(wasm, splitReaders(corpus), corpusBackgrounds(wasm, corpus));
  const madeUp = programmes.map((clip) => prepare(wasm, shipped, clip, 1));
  const models = range(FOLDS).map((fold) =>
    weighEvidence(
      wasm,
      shipped,
      real.filter((_, i) => i % FOLDS !== fold),
      madeUp,
    ),
  );
  return clips.map((clip) => trial(clip, clip.train ? models[train.indexOf(clip) % FOLDS] : shipped));
}

function changeTally(trials: Trial[], options: SpeakerOptions, leastConfidence = 0): Tally {
  const changesOf = (its: Trial) =>
    find(its, options).changes.filter(({ confidence }) => confidence >= leastConfidence);
  return scoreClips(trials.map((labels) => ({ labels, result: { speakerChanges: changesOf(labels) } }))).speakerChanges;
}

function precisionAndRecall(trials: Trial[], options: SpeakerOptions): string {
  const { precision, recall } = rates(changeTally(trials, options));
  return `${fixed(precision)} / ${fixed(recall)}`;
}

/** The id that covers most of a labelled turn. Where none does, it equals no other. */
function idOf(turns: Turn[], span: Span): string | Span {
  const cover = (id: string): number =>
    coverage(
      turns.filter(({ speaker }) => speaker === id),
      span,
    );
  const ids = [...new Set(turns.map(({ speaker }) => speaker))].filter((id) => cover(id) > 0);
  return ids.sort((a, b) => cover(b) - cover(a))[0] ?? span;
}

/** Over pairs of a clip's labelled turns of a second or more: how often like voices share an id, and unlike do not. */
function idAccuracy(trials: Trial[], options: SpeakerOptions): string[] {
  const [same, different] = [emptyTally(), emptyTally()];
  for (const its of trials) {
    const found = find(its, options).turns;
    const turns = its.turns.filter((turn) => lengthOf(turn) >= 1).map((turn) => ({ ...turn, id: idOf(found, turn) }));
    for (const [i, a] of turns.entries()) {
      for (const b of turns.slice(0, i)) {
        const alike = a.speaker === b.speaker;
        record(alike ? same : different, true, alike === (a.id === b.id));
      }
    }
  }
  return [same, different].map((tally) => fixed(rates(tally).recall));
}

function headline(title: string, trials: Trial[], options: SpeakerOptions = {}): string[] {
  const tally = changeTally(trials, options);
  const { f1, precision, recall } = rates(tally);
  return [
    title,
    String(tally.hits + tally.misses),
    ...[f1, precision, recall].map(fixed),
    ...idAccuracy(trials, options),
  ];
}

/** Changes found in each band of confidence, and how many of those were right. */
function calibration(trials: Trial[]): string[][] {
  const edges = [0.2, 0.5, 0.8, 0.95, 1];
  const above = edges.map((edge) => changeTally(trials, { sensitivity: 1 }, edge === 1 ? Infinity : edge));
  return edges.slice(1).map((high, i) => {
    const hits = above[i].hits - above[i + 1].hits;
    const found = hits + above[i].falseAlarms - above[i + 1].falseAlarms;
    return [`${edges[i]} to ${high}`, String(found), fixed(hits / found)];
  });
}

function speechShares(paths: string[]): string[] {
  const shares = decodeSounds(paths).map((sound) => {
    const features = featuresOf(wasm, sound);
    return coverage(new Voices(wasm, features, shipped).speech(features), features) / lengthOf(features);
  });
  return [String(paths.length), ...[Math.min(...shares), median(shares), mean(shares)].map(fixed)];
}

const clips = await crossValidated();
const news = clips.filter(({ picture }) => picture);
const meetings = clips.filter(({ picture }) => !picture);
const unheard = corpusFiles(corpus, "voices").flatMap(({ path, train }) => (train ? [] : [path]));
const readings = splicedReadings(wasm, readersOf(unheard), noises(corpus, "ambient")).map((clip) => trial(clip));
const paper = (fusion: SpeakerOptions["fusion"], lambda = 1): SpeakerOptions => ({ method: "paper", fusion, lambda });

printTable(
  "Speaker changes",
  ["Data", "Changes", "F1", "Precision", "Recall", "Same voice, same id", "Other voice, other id"],
  [
    headline("`news/`", news),
    headline("`news/`, `--fusion none`", news, { fusion: "none" }),
    headline("`news/`, `--method paper`", news, { method: "paper" }),
    headline("Spliced readers", readings),
    headline("`speakers/`", meetings),
  ],
);
printTable(
  "Confidence, on `news/` and the spliced readers",
  ["Confidence", "Changes", "Right"],
  calibration([...news, ...readings]),
);

const sequences = Object.entries({
  "`words-*`": news.filter(({ name }) => name.startsWith("words")),
  "The other four": news.filter(({ name }) => !name.startsWith("words")),
  All: news,
});
printTable(
  "The paper's tables 2 and 3: precision / recall",
  ["Clips", "BIC, λ = 1", "BIC, λ = 0.5", "`lambda`", "`offsets` (joint)", "`decision`"],
  sequences.map(([title, trials]) => [
    title,
    ...[paper("none"), paper("none", 0.5), paper("lambda"), paper("offsets"), paper("decision")].map((options) =>
      precisionAndRecall(trials, options),
    ),
  ]),
);
printTable(
  "The paper's curve, on `news/`: precision / recall",
  ["λ", "BIC", "BIC, `decision`", "Default, `none`", "Default"],
  [0.5, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 2].map((lambda) => [
    String(lambda),
    ...[paper("none", lambda), paper("decision", lambda), { fusion: "none" as const, lambda }, { lambda }].map(
      (options) => precisionAndRecall(news, options),
    ),
  ]),
);
printTable(
  "Share of a clip heard as speech",
  ["Data", "Clips", "Least", "Median", "Mean"],
  [["`faces/eval/`", ...speechShares(corpusFiles(corpus, "faces/eval").map(({ path }) => path))]],
);
