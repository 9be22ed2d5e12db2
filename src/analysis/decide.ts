import type { AudioFeatures } from "../audio/features.js";
import type { AnalysisOptions } from "../core/options.js";
import { RESULT_VERSION, type ScanResult, type Shot, type Verdict } from "../core/result.js";
import { clipped, divided, middleOf } from "../core/spans.js";
import type { Wasm } from "../kernels/wasm.js";
import { probabilityOf } from "../learning/classifier.js";
import type { Model } from "../model/model.js";
import type { DetectedShot } from "../shots/detector.js";
import type { LipEvidence, PictureEvidence } from "../speakers/picture.js";
import { Voices } from "../speakers/voices.js";
import { SpeechJudge } from "../speech/judge.js";
import type { Reading } from "../speech/readings.js";
import type { Observations } from "./observations.js";

const UNCLASSIFIED: Verdict = { label: null, confidence: null, evidence: null, faces: [], spans: [] };

/** The stages that need the sound and a model. */
export interface Listeners {
  wasm: Wasm;
  audio: AudioFeatures;
  voices: Voices;
  judge: SpeechJudge;
}

export function listenersFor(wasm: Wasm, audio: AudioFeatures, model: Model, options: AnalysisOptions): Listeners {
  const voices = new Voices(wasm, audio, model.speakers);
  return { wasm, audio, voices, judge: new SpeechJudge(wasm, audio, voices, model.speech, options) };
}

export function shotOf({ start, end, startFrame, endFrame, keyFrames }: DetectedShot, verdict = UNCLASSIFIED): Shot {
  return { start, end, startFrame, endFrame, keyFrames, ...verdict };
}

/** Each face's sync, in pieces of a second or less. */
function lipEvidence(wasm: Wasm, readings: Reading[]): LipEvidence[] {
  // A track can outlast a cut to another person, so each shot's faces are numbered afresh.
  return readings
    .flatMap(({ faces }) => faces)
    .flatMap(({ sections, seen }, face) =>
      sections.flatMap((section) =>
        clipped(seen, section)
          .flatMap((span) => divided(span, 1))
          .map(({ start, end }) => ({ start, end, face, inSync: probabilityOf(wasm, section.odds) })),
      ),
    );
}

/** What the lips say of each shot, and all that the picture says about who speaks. */
export function readPicture(
  { wasm, judge }: Listeners,
  { shots, tracks, transitions }: Observations,
): { readings: Reading[] | null; picture: PictureEvidence | null } {
  const readings = tracks && judge.read(shots, tracks);
  const lips = readings && lipEvidence(wasm, readings);
  return { readings, picture: shots.length > 0 ? { transitions: transitions.map(middleOf), lips } : null };
}

/** Turns what was observed into the result. Without listeners, it holds the shots alone. */
export function decide(
  observations: Observations,
  listeners: Listeners | undefined,
  options: AnalysisOptions,
): ScanResult {
  const { media, transitions, shots, audio, warnings } = observations;
  const result: ScanResult = {
    version: RESULT_VERSION,
    media,
    transitions,
    shots: shots.map((shot) => shotOf(shot)),
    speakerChanges: [],
    turns: [],
    warnings,
  };
  if (!audio || !listeners) return result;
  const { readings, picture } = readPicture(listeners, observations);
  const { changes, turns } = listeners.voices.findSpeakers({ start: audio.start, end: audio.end }, picture, options);
  const judged = readings?.map(({ shot }, i) => shotOf(shot, listeners.judge.verdict(readings, i)));
  return { ...result, shots: judged ?? result.shots, speakerChanges: changes, turns };
}
