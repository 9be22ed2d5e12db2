// The cascade: from what the lips say and, where they leave doubt, the context, to each shot's verdict.
import type { AudioFeatures } from "../audio/features.js";
import { clamp } from "../core/numbers.js";
import type { AnalysisOptions } from "../core/options.js";
import type { Evidence, ShotLabel, Verdict } from "../core/result.js";
import type { Wasm } from "../kernels/wasm.js";
import { classify, probabilityOf } from "../learning/classifier.js";
import type { FaceTrack } from "../lips/face-track.js";
import type { DetectedShot } from "../shots/detector.js";
import { contextFeatures } from "./context-features.js";
import { type Hearing, isSure, type LipStage, paperLipStage, SURE, SyncStage } from "./lip-stage.js";
import type { SpeechModel, Stages } from "./model.js";
import { contextOf, isHeard, type Reading, readShots } from "./readings.js";
import { faceShotOdds, isClear } from "./shot-faces.js";
import { spansWithin, speakingSpans } from "./speaking.js";
import { traceOf } from "./trace.js";

/** No verdict is surer than this: tracking and cuts fail now and then in ways that the odds cannot see. */
const MOST_CONFIDENCE = 0.99;
const SILENCE_CONFIDENCE = 0.95;

interface Decision {
  label: ShotLabel;
  confidence: number;
  stage: Evidence["stage"];
}

export class SpeechJudge {
  readonly #wasm: Wasm;
  readonly #audio: AudioFeatures;
  readonly #hearing: Hearing;
  readonly #asPaper: boolean;
  readonly #detail: boolean;
  readonly #stages: Stages;
  readonly #lipStage: LipStage;

  constructor(wasm: Wasm, audio: AudioFeatures, hearing: Hearing, model: SpeechModel, options: AnalysisOptions) {
    this.#wasm = wasm;
    this.#audio = audio;
    this.#hearing = hearing;
    this.#asPaper = options.method === "paper";
    this.#detail = options.detail ?? false;
    this.#stages = model[options.method ?? "default"];
    const { lips } = this.#stages;
    this.#lipStage = this.#asPaper
      ? paperLipStage(wasm, audio, lips)
      : new SyncStage(wasm, audio, hearing, model, lips);
  }

  /** The first stage, for consecutive shots. */
  read(shots: DetectedShot[], tracks: readonly FaceTrack[]): Reading[] {
    return readShots(shots, tracks, this.#hearing, this.#lipStage);
  }

  verdict(readings: Reading[], index: number): Verdict {
    const reading = readings[index];
    const { faces, deciding, odds } = reading;
    const { label, confidence, stage } = this.#decide(readings, index);
    const face = deciding?.face ?? (faces.length > 0 ? 0 : null);
    const speaking = speakingSpans(reading, label === "speech" ? Math.min(0, odds) : SURE);
    return {
      label,
      confidence: Math.min(MOST_CONFIDENCE, confidence),
      evidence: {
        stage,
        face,
        lipSync: deciding ? probabilityOf(this.#wasm, odds) : null,
        offset: deciding && odds > 0 ? deciding.section.offset : null,
      },
      faces: faces.map(({ start, end, box, path }, i) => ({
        start,
        end,
        box,
        ...(this.#detail && { path: path.map((glimpse) => ({ time: glimpse.time, box: glimpse.box })) }),
        speaking: speaking[i],
      })),
      spans: label === "other" ? [] : spansWithin(reading, speaking.flat()),
      ...(this.#detail && face !== null && { trace: traceOf(faces[face], this.#audio) }),
    };
  }

  /** The second stage's log-odds of a speech shot. */
  contextOdds(readings: Reading[], index: number): number {
    const features = contextFeatures(this.#audio, this.#hearing, contextOf(readings, index));
    return classify(this.#wasm, this.#stages.context, [features])[0];
  }

  #decide(readings: Reading[], index: number): Decision {
    const reading = readings[index];
    const chance = (odds: number): number => probabilityOf(this.#wasm, odds);
    const prominence = faceShotOdds(reading.faces, reading.shot);
    // A small face counts only where it is surely the one heard.
    if (prominence < 0 && (this.#asPaper || !isSure(reading))) {
      return { label: "other", confidence: chance(-prominence), stage: "face" };
    }
    if (!isHeard(reading)) return { label: "other", confidence: SILENCE_CONFIDENCE, stage: "sound" };
    const { odds, stage } = this.#cascade(readings, index);
    if (odds > 0) return { label: "speech", confidence: chance(odds), stage };
    // A face in profile or shadow may speak, but one that does not is only part of the scene.
    const shown = faceShotOdds(reading.faces.filter(isClear), reading.shot);
    if (shown < 0) return { label: "other", confidence: chance(-odds) * chance(-shown), stage: "face" };
    return { label: "narrated", confidence: chance(-odds) * chance(shown), stage };
  }

  #cascade(readings: Reading[], index: number): { odds: number; stage: "lips" | "context" } {
    const { odds } = readings[index];
    const settled = this.#asPaper ? odds > 0 : Math.abs(odds) >= SURE;
    // A shot with no neighbours has no editing to go by.
    if (settled || readings.length === 1) return { odds, stage: "lips" };
    const context = this.contextOdds(readings, index);
    return { odds: this.#asPaper ? context : odds + clamp(context, -SURE, SURE), stage: "context" };
  }
}
