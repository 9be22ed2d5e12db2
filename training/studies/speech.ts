// Prints the accuracy of speech shots as Markdown: npx tsx training/studies/speech.ts CORPUS
// A news clip that the shipped stages were fitted on is judged by stages fitted without its fold, programmes included.
import { printTable } from "../../bench/table.js";
import { listenersFor, readPicture } from "../../src/analysis/decide.js";
import { mean } from "../../src/core/numbers.js";
import { METHODS, type Method } from "../../src/core/options.js";
import type { ScanResult, Shot } from "../../src/core/result.js";
import { lengthOf, overlap } from "../../src/core/spans.js";
import { type ScoredClip, scoreClips } from "../../src/evaluation/score.js";
import { rates } from "../../src/evaluation/tally.js";
import { compileKernels } from "../../src/kernels/compile.js";
import { Wasm } from "../../src/kernels/wasm.js";
import { foldsOf, judged } from "../../src/model/cross-validate.js";
import { speechClips } from "../../src/model/fit-model.js";
import type { LabelledClip } from "../../src/model/labelled-clip.js";
import { SHIPPED_MODEL } from "../../src/model/shipped.js";
import { contextExamples, fitSpeech } from "../../src/speech/fit/fit-speech.js";
import { takesOf } from "../../src/speech/fit/takes.js";
import { SyncStage } from "../../src/speech/lip-stage.js";
import { corpusArgument, corpusFiles } from "../corpus.js";
import { decodeSound, levelled } from "../speakers/sounds.js";
import { contextAblations, lipAblations } from "../speech/ablations.js";
import { type Condition, dubbedClips, faceShotAccuracy, type TalkingFace } from "../speech/dubbed.js";
import { faceClip, newsClips, trainingClips } from "../speech/material.js";

const FOLDS = 5;
const NAMES: Record<Method, string> = { default: "Default", paper: "The paper's" };

const corpus = corpusArgument();
const wasm = new Wasm(await compileKernels());
const fixed = (value: number): string => value.toFixed(3);
const forSpeech = (clips: LabelledClip[]) => speechClips(wasm, clips, SHIPPED_MODEL.speakers);

const faces: TalkingFace[] = [];
for (const { path } of corpusFiles(corpus, "faces/eval"))
  faces.push({ ...(await faceClip(path)), sound: decodeSound(path) });

function dubbedRow(title: string, seconds: number, condition?: Condition): string[] {
  const clips = dubbedClips(wasm, faces, seconds, condition);
  const accuracyOf = (method: Method): number =>
    faceShotAccuracy(scoreClips(clips.map((clip) => judged(wasm, clip, SHIPPED_MODEL, { method }))));
  return [title, String(clips.length), ...METHODS.map(accuracyOf).map(fixed)];
}

const street = levelled(decodeSound(`${corpus}/noise/ambient-city.opus`));
printTable(
  "Own sound against a stranger's: accuracy (the paper's figure 10 and table 8)",
  ["Windows", "Clips", ...Object.values(NAMES)],
  [
    ...[1, 2, 3, 4, 5, 7].map((seconds) => dubbedRow(`${seconds} s`, seconds)),
    dubbedRow("5 s, sound 200 ms late", 5, { delay: 0.2 }),
    dubbedRow("5 s, sound 200 ms early", 5, { delay: -0.2 }),
    ...[10, 0].map((ratio) =>
      dubbedRow(`5 s, street noise at ${ratio} dB SNR`, 5, { noise: { samples: street, ratio } }),
    ),
  ],
);

const news = await newsClips(corpus);
const material = await trainingClips(wasm, corpus, news);
const heldOut = [
  ...news.filter(({ train }) => !train).map((clip) => ({ clip, model: SHIPPED_MODEL })),
  ...foldsOf(
    news.filter(({ train }) => train),
    FOLDS,
  ).flatMap(({ testOn }) => {
    const fitOn = material.filter(({ group }) => !testOn.some((clip) => clip.group === group));
    const model = { ...SHIPPED_MODEL, speech: fitSpeech(wasm, forSpeech(fitOn)).model };
    return testOn.map((clip) => ({ clip, model }));
  }),
];

/** The news by both stages, and with each face shot labelled by one of them alone. */
function newsByStage(method: Method): Record<string, (LabelledClip & ScoredClip)[]> {
  const clips = heldOut.map(({ clip, model }) => {
    const listeners = listenersFor(
      wasm,
      clip.observations.audio as NonNullable<typeof clip.observations.audio>,
      model,
      { method },
    );
    return {
      ...judged(wasm, clip, model, { method }),
      judge: listeners.judge,
      readings: readPicture(listeners, clip.observations).readings ?? [],
    };
  });
  const alone = (oddsOf: (clip: (typeof clips)[0], index: number) => number) =>
    clips.map((clip) => {
      const relabelled = (shot: Shot, i: number): Shot =>
        shot.label === "other" ? shot : { ...shot, label: oddsOf(clip, i) > 0 ? "speech" : "narrated" };
      return { ...clip, result: { shots: clip.result.shots.map(relabelled) } };
    });
  return {
    "both stages": clips,
    "lips alone": alone(({ readings }, i) => readings[i].odds),
    "context alone": alone(({ judge, readings }, i) => judge.contextOdds(readings, i)),
  };
}

printTable(
  "`news/` (the paper's table 11)",
  ["Method", "Speech F1", "Precision", "Recall", "Narrated rejected", "Narrated F1"],
  METHODS.flatMap((method) =>
    Object.entries(newsByStage(method)).map(([stages, clips]) => {
      const { speechShots, narratedRejected, narratedShots } = scoreClips(clips);
      const { f1, precision, recall } = rates(speechShots);
      const rejected = `${narratedRejected.hits} of ${narratedRejected.hits + narratedRejected.misses}`;
      return [
        `${NAMES[method]}, ${stages}`,
        ...[f1, precision, recall].map(fixed),
        rejected,
        fixed(rates(narratedShots).f1),
      ];
    }),
  ),
);

function verdictsOf({
  labels,
  result,
}: LabelledClip & { result: ScanResult }): { confidence: number; right: boolean }[] {
  return result.shots.flatMap((shot) => {
    const truth = labels.shots?.find((labelled) => overlap(labelled, shot) > lengthOf(shot) / 2)?.label ?? "unsure";
    return truth === "unsure" ? [] : [{ confidence: shot.confidence ?? 0, right: shot.label === truth }];
  });
}

const verdicts = [
  ...heldOut.map(({ clip, model }) => judged(wasm, clip, model)),
  ...[2, 5].flatMap((seconds) => dubbedClips(wasm, faces, seconds).map((clip) => judged(wasm, clip, SHIPPED_MODEL))),
].flatMap(verdictsOf);
printTable(
  "Confidence, on `news/` and the windows of 2 s and 5 s",
  ["Confidence", "Shots", "Right"],
  [
    [0, 0.7],
    [0.7, 0.9],
    [0.9, 0.97],
    [0.97, 1],
  ].map(([low, high]) => {
    const band = verdicts.filter(({ confidence }) => confidence >= low && confidence < high);
    return [`${low} to ${high}`, String(band.length), fixed(mean(band.map(({ right }) => Number(right))))];
  }),
);

const [known, unseen] = [material, faces].map((clips) => forSpeech(clips).flatMap((clip) => takesOf(wasm, clip)));
printTable(
  "The paper's first stage, on 5 s windows (its tables 4, 5 and 6)",
  ["Features", "Accuracy"],
  lipAblations(wasm, known, unseen),
);

const { speech } = SHIPPED_MODEL;
const faceShots = material.flatMap((labelled) =>
  forSpeech([labelled])
    .flatMap((clip) =>
      contextExamples(clip, new SyncStage(wasm, clip.audio, clip.hearing, speech, speech.default.lips)),
    )
    .map((example) => ({ ...example, group: labelled.group, real: news.some((clip) => clip === labelled) })),
);
printTable(
  "The second stage alone: balanced accuracy (the paper's table 10)",
  ["Features", "`news/`", "Edited programmes"],
  contextAblations(wasm, faceShots, FOLDS),
);
