import { SpeechshotError } from "../../core/errors.js";
import { range } from "../../core/numbers.js";
import { Random } from "../../core/random.js";
import { lengthOf, overlap } from "../../core/spans.js";
import type { Wasm } from "../../kernels/wasm.js";
import type { Classifier } from "../../learning/classifier.js";
import { balanced, blended, fitClassifier } from "../../learning/fit-classifier.js";
import type { Example } from "../../learning/svm-solver.js";
import { LIP_RATE } from "../../lips/columns.js";
import { contextFeatures, PAPER_CONTEXT_FEATURES } from "../context-features.js";
import { type LipStage, paperLipStage, SyncStage } from "../lip-stage.js";
import type { SpeechModel, SyncNetworks } from "../model.js";
import { contextOf, isHeard, readShots } from "../readings.js";
import { WINDOW } from "../sync-features.js";
import { fitSyncNetworks } from "./fit-sync-networks.js";
import { drawPairings, paperExamples, syncExamples } from "./pairings.js";
import { type SpeechClip, secondsOf, type Take, takesOf } from "./takes.js";

const SEED = 1;
const PAIRINGS = 3000;
const WINDOW_ROWS = [1, 1.5, 2, 3, 4, WINDOW, WINDOW].map((seconds) => Math.round(seconds * LIP_RATE));
/** With less than this, a stage would learn the few clips and not the job, so the base model's stays. */
export const LEAST_SPEECH_SECONDS = 60;
export const LEAST_SHOTS_A_LABEL = 20;

/** The share of face shots in news that are speech shots: 321 of the paper's 459. */
const SPEECH_SHARE = 0.7;

/** A base model's SVMs count as much as this much new footage. */
const BASE_WORTH = { seconds: 1200, shots: 300 };

const SYNC_SVM = { cost: 0.3 };
export const PAPER_LIP_SVM = { cost: 0.002 };
export const CONTEXT_SVM = { cost: 0.02 };

function speaking(takes: Take[]): Take[] {
  return takes.filter(({ speaks }) => speaks);
}

/** The first and the second half of the takes, parted between groups where there are several. */
function halves(takes: Take[]): Take[][] {
  const groups = [...new Set(takes.map(({ group }) => group))];
  const early = new Set(groups.slice(0, groups.length / 2));
  const isEarly = (take: Take, i: number): boolean =>
    groups.length > 1 ? early.has(take.group) : i < takes.length / 2;
  return [true, false].map((wanted) => takes.filter((take, i) => isEarly(take, i) === wanted));
}

/** The SVM learns from networks that have not seen its examples, or it would expect sync that is too good to be true. */
function fitLipStage(
  wasm: Wasm,
  takes: Take[],
  base?: SpeechModel,
): SyncNetworks & { lips: Classifier; paperLips: Classifier } {
  const random = new Random(SEED);

  const examples = halves(takes).flatMap((half, i, both) => {
    const networks = fitSyncNetworks(wasm, random, speaking(both[1 - i]), base);
    return syncExamples(wasm, networks, drawPairings(random, half, PAIRINGS / 2, WINDOW_ROWS));
  });
  const asPaper = paperExamples(wasm, drawPairings(random, takes, PAIRINGS, [WINDOW * LIP_RATE]));
  const share = secondsOf(takes) / (secondsOf(takes) + BASE_WORTH.seconds);
  return {
    ...fitSyncNetworks(wasm, random, speaking(takes), base),
    lips: blended(base?.default.lips, fitClassifier(wasm, balanced(examples), SYNC_SVM), share),
    paperLips: blended(base?.paper.lips, fitClassifier(wasm, balanced(asPaper), PAPER_LIP_SVM), share),
  };
}

/** The face shots that have a neighbour and mostly lie in a labelled one, each with what the first stage made of it. */
export function contextExamples(
  clip: SpeechClip,
  stage: LipStage,
): (Example & { features: number[]; lipOdds: number })[] {
  const readings = clip.shots.length > 1 ? readShots(clip.shots, clip.tracks, clip.hearing, stage) : [];
  return range(readings.length).flatMap((i) => {
    const { shot, faces, odds } = readings[i];
    const label = clip.labels.find((labelled) => overlap(labelled, shot) > 0.7 * lengthOf(shot))?.label;
    if ((label !== "speech" && label !== "narrated") || faces.length === 0 || !isHeard(readings[i])) return [];
    const features = contextFeatures(clip.audio, clip.hearing, contextOf(readings, i));
    return [{ features, positive: label === "speech", lipOdds: odds }];
  });
}

function hasBothLabels(examples: Example[]): boolean {
  const positives = examples.filter(({ positive }) => positive).length;
  return Math.min(positives, examples.length - positives) >= LEAST_SHOTS_A_LABEL;
}

function kept<T>(part: T | undefined, need: string): T {
  if (part === undefined)
    throw new SpeechshotError("INVALID_FILE", `to fit from scratch, the labels must hold ${need}`);
  return part;
}

export interface SpeechFit {
  model: SpeechModel;
  /** Whether there was enough to fit each stage. */
  fitted: { lips: boolean; context: boolean };
}

/** Fits both stages, for both methods. A `base` model is adapted, and supplies what the clips are too few to fit. */
export function fitSpeech(wasm: Wasm, clips: SpeechClip[], base?: SpeechModel): SpeechFit {
  const takes = clips.flatMap((clip) => takesOf(wasm, clip));
  const lipsFit = halves(takes).every((half) => secondsOf(speaking(half)) >= LEAST_SPEECH_SECONDS / 2);
  const { lipNetwork, soundNetwork, lips, paperLips } = lipsFit
    ? fitLipStage(wasm, takes, base)
    : kept(
        base && { ...base, lips: base.default.lips, paperLips: base.paper.lips },
        `${LEAST_SPEECH_SECONDS} s of speech shots`,
      );

  const networks = { lipNetwork, soundNetwork };
  const all = clips.flatMap((clip) =>
    contextExamples(clip, new SyncStage(wasm, clip.audio, clip.hearing, networks, lips)),
  );
  const asPaper = clips
    .flatMap((clip) => contextExamples(clip, paperLipStage(wasm, clip.audio, paperLips)))
    .map((example) => ({ ...example, features: example.features.slice(0, PAPER_CONTEXT_FEATURES) }));
  // The paper's second stage learns from what its first rejects, where that leaves enough.
  const rejected = asPaper.filter(({ lipOdds }) => lipOdds <= 0);
  const contextFor = (examples: Example[], inherited?: Classifier): Classifier =>
    hasBothLabels(examples)
      ? blended(
          inherited,
          fitClassifier(wasm, examples, CONTEXT_SVM),
          examples.length / (examples.length + BASE_WORTH.shots),
        )
      : kept(inherited, `${LEAST_SHOTS_A_LABEL} speech and as many narrated shots`);
  return {
    model: {
      ...networks,
      default: { lips, context: contextFor(balanced(all, SPEECH_SHARE), base?.default.context) },
      paper: {
        lips: paperLips,
        context: contextFor(hasBothLabels(rejected) ? rejected : asPaper, base?.paper.context),
      },
    },
    fitted: { lips: lipsFit, context: hasBothLabels(all) },
  };
}
