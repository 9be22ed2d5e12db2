// Speaker changes as Iyengar and Neti find them: one pass of BIC, which the picture may sway in three ways.
import { type BicWindow, bicPenalty, likelihoodGains } from "../audio/bic.js";
import { COLUMNS } from "../audio/features.js";
import type { Fusion } from "../core/options.js";
import type { Span } from "../core/result.js";
import type { Wasm } from "../kernels/wasm.js";
import { probabilityOf } from "../learning/classifier.js";
import { offsetSupport } from "./offsets.js";
import { peaksOf } from "./peaks.js";
import type { Picture } from "./picture.js";
import { STEP_RATE, STEP_ROWS } from "./steps.js";
import type { VoiceTimeline } from "./timeline.js";

const BLOCK_STEPS = 2;
/** Neighbouring rows share most of their samples, and BIC takes frames to be independent, so it sees every other. */
const ROW_STRIDE = 2;
const STEP_FRAMES = STEP_ROWS / ROW_STRIDE;
/** The first MFCCs, over two seconds of speech a side. */
export const BIC_WINDOW: BicWindow = { dimensions: 15, blockFrames: BLOCK_STEPS * STEP_FRAMES, sideBlocks: 25 };
const SIDE_SECONDS = (BIC_WINDOW.sideBlocks * BLOCK_STEPS) / STEP_RATE;
/** Frames are gathered for this many places at a time, so that a long file needs no more memory. */
const BATCH_PLACES = 4096;

/** The paper's figures. */
const LAMBDA_SHIFT = 0.5;
const SOUND_SHARE = 0.67;
/** Log-odds of a change for each unit by which the gain, in penalties, exceeds λ. */
const STEEPNESS = 8;

export interface BicOptions {
  lambda: number;
  fusion: Exclude<Fusion, "learnt">;
  offsets: number[];
}

/** The pauses, which may be empty, where the speaker changes. */
export function bicChanges(
  wasm: Wasm,
  timeline: VoiceTimeline,
  within: Span,
  picture: Picture | null,
  options: BicOptions,
): (Span & { confidence: number })[] {
  const steps: number[] = [];
  for (const span of timeline.speech(within)) {
    const [first, last] = timeline.stepsOf(span);
    for (let step = first; step < last; step++) if (timeline.speechOdds(step) > 0) steps.push(step);
  }
  const gains = gainsOver(wasm, timeline, steps);
  const penalty = bicPenalty(wasm, BIC_WINDOW);
  return peaksOf(gains, BIC_WINDOW.sideBlocks >> 1)
    .map((place) => {
      const next = (place + BIC_WINDOW.sideBlocks) * BLOCK_STEPS;
      const pause = { start: (steps[next - 1] + 1) / STEP_RATE, end: steps[next] / STEP_RATE };
      const heard = (lambda: number): number => probabilityOf(wasm, STEEPNESS * (gains[place] / penalty - lambda));
      const confidence = picture ? fused(heard, picture.offsetFromTransition(pause), options) : heard(options.lambda);
      return { ...pause, confidence };
    })
    .filter(({ confidence }) => confidence > 0.5);
}

function fused(heard: (lambda: number) => number, offset: number, { lambda, fusion, offsets }: BicOptions): number {
  const swayed = (support: number): number => heard(lambda + LAMBDA_SHIFT * (1 - 2 * support));
  switch (fusion) {
    case "lambda":
      return swayed(Math.abs(offset) <= SIDE_SECONDS ? 1 : 0);
    case "offsets":
      return swayed(offsetSupport(offsets, offset));
    case "decision":
      return SOUND_SHARE * heard(lambda) + (1 - SOUND_SHARE) * offsetSupport(offsets, offset);
    case "none":
      return heard(lambda);
  }
}

function gainsOver(wasm: Wasm, { features }: VoiceTimeline, steps: number[]): number[] {
  const { dimensions, sideBlocks } = BIC_WINDOW;
  const gains: number[] = [];
  for (let first = 0; first < steps.length; first += BATCH_PLACES * BLOCK_STEPS) {
    const batch = steps.slice(first, first + (BATCH_PLACES + 2 * sideBlocks - 1) * BLOCK_STEPS);
    const frames = new Float32Array(batch.length * STEP_FRAMES * dimensions);
    let at = 0;
    for (const step of batch) {
      const rows = features.read(step * STEP_ROWS, STEP_ROWS);
      for (let row = 0; row < rows.length; row += ROW_STRIDE * COLUMNS)
        for (let k = 1; k <= dimensions; k++) frames[at++] = rows[row + k];
    }
    for (const gain of likelihoodGains(wasm, frames, BIC_WINDOW)) gains.push(gain);
  }
  return gains;
}
