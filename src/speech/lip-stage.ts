// The first stage: whether a face's lips and the voice go together, section by section.
import type { AudioFeatures } from "../audio/features.js";
import { argMax, mean, median, quantile } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import { coverage } from "../core/spans.js";
import type { Wasm } from "../kernels/wasm.js";
import { type Classifier, classify } from "../learning/classifier.js";
import { type Layer, unpackLayer } from "../learning/network.js";
import { LIP_RATE } from "../lips/columns.js";
import type { SyncNetworks } from "./model.js";
import { paperCorrelations, paperLips, paperSound } from "./paper-features.js";
import { bestRuns } from "./runs.js";
import type { ShotFace } from "./shot-faces.js";
import { lagCorrelations, lipCurves, rowAgreements, soundCurves } from "./sync-curves.js";
import { isStill, syncFeatures } from "./sync-features.js";
import { type Rows, rowsOf, STEP_RATE, type SyncInputs, syncInputsOf } from "./sync-inputs.js";
import { slidingWindows, spanOf, stretchesOf } from "./windows.js";

/** Log-odds beyond which the lips have settled the matter. */
export const SURE = 2.5;

/** Seconds. In a long take, a short turn is lost in whole windows, and is looked for in these. */
const SHORT_WINDOW = 2.5;
/** Turns a row's agreement, about half the level of the face's best windows, into log-odds. */
const ROW_WEIGHT = 4;
/** Rows without speech count a little, so that a long silence ends a turn and speech lost in noise does not. */
const UNHEARD_WEIGHT = 0.25;
/** Seconds between frames. Slower video blurs syllables together, so moving lips that miss the voice prove little. */
const LONGEST_READABLE_INTERVAL = 0.11;
const UNREADABLE_ODDS = -0.5;
const STILL_ODDS = -4;
/** Lips that stay still for this many rows agree with nothing. */
const STILL_ROWS = 12;
/** Log-odds against the voice passing to or from the face at any one row. */
const HANDOVER_COST = 4;

/** What the speech stages need to know of voices. */
export interface Hearing {
  speech(within: Span): Span[];
  sameVoice(a: Span, b: Span): number;
}

export interface Section extends Span {
  /** The log-odds that the face is the one heard. */
  odds: number;
  /** Seconds by which the sound best fits after the lips, where that was searched. */
  offset: number | null;
}

export interface LipStage {
  /** Ordered sections that cover the face's time in its shot. */
  sections(face: ShotFace, expectedOffset: number): Section[];
}

export function isSure({ odds }: { odds: number }): boolean {
  return odds > SURE;
}

function shifted(stretch: Rows, { first, count }: Rows): Span {
  return spanOf({ first: stretch.first + first, count });
}

/** The paper's first stage: 104 correlations of the frames as they come. */
export function paperLipStage(wasm: Wasm, audio: AudioFeatures, classifier: Classifier): LipStage {
  const sectionsIn = ({ track }: ShotFace, stretch: Rows): Section[] => {
    const [lips, sound] = [paperLips(track.read(stretch.first, stretch.count)), paperSound(audio, stretch)];
    const windows = slidingWindows(stretch.count);
    const odds = classify(
      wasm,
      classifier,
      windows.map(({ window }) => paperCorrelations(wasm, lips, sound, window)),
    );
    return windows.map(({ nearest }, i) => ({ ...shifted(stretch, nearest), odds: odds[i], offset: null }));
  };
  return { sections: (face) => stretchesOf(rowsOf(face)).flatMap((stretch) => sectionsIn(face, stretch)) };
}

/** A stretch of one face, with the curves of its lips and of the sound. */
interface Curves {
  inputs: SyncInputs;
  lips: Float32Array;
  sound: Float32Array[];
  tooSlow: boolean;
}

interface Judgement {
  odds: number;
  lag: number;
}

/** The default first stage: learnt curves of lips and sound, correlated at the offset that fits best. */
export class SyncStage implements LipStage {
  readonly #wasm: Wasm;
  readonly #audio: AudioFeatures;
  readonly #hearing: Hearing;
  readonly #classifier: Classifier;
  readonly #lipNetwork: Layer[];
  readonly #soundNetwork: Layer[];

  constructor(wasm: Wasm, audio: AudioFeatures, hearing: Hearing, networks: SyncNetworks, classifier: Classifier) {
    this.#wasm = wasm;
    this.#audio = audio;
    this.#hearing = hearing;
    this.#classifier = classifier;
    this.#lipNetwork = networks.lipNetwork.map(unpackLayer);
    this.#soundNetwork = networks.soundNetwork.map(unpackLayer);
  }

  sections(face: ShotFace, expectedOffset: number): Section[] {
    return stretchesOf(rowsOf(face)).flatMap((stretch) => this.#sectionsIn(face, stretch, expectedOffset * STEP_RATE));
  }

  #sectionsIn(face: ShotFace, stretch: Rows, expectedLag: number): Section[] {
    const curves = this.#curvesOf(face, stretch);
    const judgeAll = (seconds?: number) =>
      slidingWindows(stretch.count, seconds).map((placed) => ({
        ...placed,
        ...this.#judge(curves, placed.window, expectedLag),
      }));
    const windows = judgeAll();
    const brief = windows.length > 1 && !windows.some(isSure) ? judgeAll(SHORT_WINDOW) : [];
    // The more windows are tried, the likelier it is that one agrees by chance.
    const sure = [
      ...windows.filter(isSure),
      ...brief.filter(({ odds }) => odds > SURE + this.#wasm.kernels.log(brief.length)),
    ];
    if (sure.length > 0) return this.#turnsIn(curves, stretch, sure);
    return windows.map(({ nearest, odds, lag }) => ({ ...shifted(stretch, nearest), odds, offset: lag / STEP_RATE }));
  }

  #curvesOf(face: ShotFace, stretch: Rows): Curves {
    const inputs = syncInputsOf(this.#wasm, face, this.#audio, stretch);
    return {
      inputs,
      lips: lipCurves(this.#wasm, this.#lipNetwork, inputs.lips),
      sound: soundCurves(this.#wasm, this.#soundNetwork, inputs.sound),
      tooSlow: median(face.path.map(({ interval }) => interval)) > LONGEST_READABLE_INTERVAL,
    };
  }

  #judge({ inputs, lips, sound, tooSlow }: Curves, window: Rows, aroundLag: number): Judgement {
    const correlations = lagCorrelations(this.#wasm, lips, sound, window);
    const { lag, features } = syncFeatures(correlations, inputs, window, aroundLag);
    const [odds] = classify(this.#wasm, this.#classifier, [features]);
    // The curves of a still face and of silence are both flat, and could pass for a match.
    if (isStill(inputs.openings, window)) return { odds: Math.min(odds, STILL_ODDS), lag };
    return { odds: tooSlow ? Math.max(odds, UNREADABLE_ODDS) : odds, lag };
  }

  /** The face speaks in the `sure` windows, at a known lag, so single rows can tell where it starts and stops. */
  #turnsIn(curves: Curves, stretch: Rows, sure: (Judgement & { window: Rows })[]): Section[] {
    const lag = median(sure.map((window) => window.lag));
    const agreements = rowAgreements(curves.lips, curves.sound, lag);
    for (let first = 0; first < stretch.count; first += STILL_ROWS) {
      if (isStill(curves.inputs.openings, { first, count: STILL_ROWS })) agreements.fill(0, first, first + STILL_ROWS);
    }
    const runs = bestRuns(this.#rowOdds(agreements, stretch, sure), HANDOVER_COST);
    const sections = runs.map((run) => ({
      ...shifted(stretch, run),
      odds: this.#judge(curves, run, lag).odds,
      offset: lag / STEP_RATE,
    }));
    const spoken = sections[argMax(sections.map(({ odds }) => odds))];
    spoken.odds = Math.max(spoken.odds, median(sure.map(({ odds }) => odds)));
    // Lips that are briefly hidden or turned away leave doubt, which the voice can settle.
    for (const section of sections) {
      if (section !== spoken && Math.abs(section.odds) < SURE) section.odds += this.#hearing.sameVoice(spoken, section);
    }
    return sections;
  }

  #rowOdds(agreements: Float32Array, stretch: Rows, sure: { window: Rows }[]): Float32Array {
    const levels = sure.map(({ window: { first, count } }) => mean(agreements.subarray(first, first + count)));
    const level = quantile(levels, 0.75);
    const speech = this.#hearing.speech(spanOf(stretch));
    return agreements.map((agreement, row) => {
      const heard = coverage(speech, shifted(stretch, { first: row, count: 1 })) * LIP_RATE;
      return Math.max(heard, UNHEARD_WEIGHT) * ROW_WEIGHT * level * (Math.min(agreement, 3 * level) - level / 2);
    });
  }
}
