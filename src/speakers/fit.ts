import type { AudioFeatures } from "../audio/features.js";
import { rounded } from "../core/numbers.js";
import type { Span } from "../core/result.js";
import { distanceTo, speakerChangeEvents, type TrueEvent } from "../evaluation/events.js";
import type { Wasm } from "../kernels/wasm.js";
import { fitLogistic } from "../learning/fit-logistic.js";
import type { Weights } from "../learning/logistic.js";
import type { Example } from "../learning/svm-solver.js";
import { type Boundary, mergePhrases } from "./merge.js";
import type { Networks, SpeakerModel } from "./model.js";
import { offsetShares } from "./offsets.js";
import { findPhrases, type Stretch } from "./phrases.js";
import { Picture, type PictureEvidence } from "./picture.js";
import { VoiceTimeline } from "./timeline.js";

export interface SpeakerClip {
  features: AudioFeatures;
  picture: PictureEvidence | null;
  turns: (Span & { speaker: string })[];
  /** Spans that the labels do not cover. */
  ignore?: Span[];
}

/** A clip as the change classifiers see it. */
export interface Lesson {
  phrases: Stretch[];
  picture: Picture | null;
  events: TrueEvent[];
  ignore: Span[];
  weight: number;
}

/** The boundaries that a classifier judges depend on its own merges, so it is fitted again on those. */
const ROUNDS = 3;
/** With fewer labelled changes than this, the base model's offsets stay. */
const LEAST_OFFSETS = 30;
/** How firmly weights hold to the base model's: a few clips nudge them, and hundreds of changes decide them. */
const ADAPTING_STIFFNESS = 1;

export function lessonOf(wasm: Wasm, model: Networks, clip: SpeakerClip, weight = 1): Lesson {
  return {
    phrases: findPhrases(new VoiceTimeline(wasm, clip.features, model), clip.features),
    picture: clip.picture && new Picture(clip.picture),
    events: speakerChangeEvents(clip.turns),
    ignore: clip.ignore ?? [],
    weight,
  };
}

export function heardOnly(lessons: Lesson[]): Lesson[] {
  return lessons.map((lesson) => ({ ...lesson, picture: null }));
}

export function withPictures(lessons: Lesson[]): Lesson[] {
  return lessons.filter(({ picture }) => picture);
}

/** Each change is credited to the strongest boundary within its slack. */
function examplesOf(weights: Weights, lesson: Lesson): Example[] {
  const { kept, dropped } = mergePhrases(weights, lesson.phrases, lesson.picture, 0);
  const unclaimed = new Set(lesson.events);
  const isNear = (span: Span, { start, end }: Boundary, slack: number): boolean =>
    Math.max(start - span.end, span.start - end) <= slack;
  return [...kept, ...dropped]
    .sort((a, b) => b.odds - a.odds)
    .flatMap((boundary) => {
      const event = lesson.events.find((its) => unclaimed.has(its) && isNear(its, boundary, its.slack));
      if (event) unclaimed.delete(event);
      if (event ? event.optional : lesson.ignore.some((span) => distanceTo(span, boundary.end) === 0)) return [];
      return [{ features: boundary.cues, positive: event !== undefined, weight: lesson.weight }];
    });
}

/** Fits the weights of the cues at the lessons' boundaries. Either all of the lessons have a picture, or none. */
export function fitChangeWeights(wasm: Wasm, lessons: Lesson[], prior: Weights, stiffness: number): Weights {
  let weights = prior;
  for (let round = 0; round < ROUNDS; round++) {
    const examples = lessons.flatMap((lesson) => examplesOf(weights, lesson));
    weights = fitLogistic(wasm, examples, prior, stiffness);
  }
  return weights;
}

/** Seconds by which each labelled change comes after its nearest transition. */
export function changeOffsets(lessons: Lesson[]): number[] {
  return lessons.flatMap(({ picture, events }) => (picture ? events.map((e) => picture.offsetFromTransition(e)) : []));
}

/** Adapts the offsets and the change classifiers to labelled clips, the further the more changes they hold. */
export function fitSpeakers(wasm: Wasm, clips: SpeakerClip[], base: SpeakerModel): SpeakerModel {
  const lessons = clips.map((clip) => lessonOf(wasm, base, clip));
  const offsets = changeOffsets(lessons);
  return {
    ...base,
    heardChange: fitChangeWeights(wasm, heardOnly(lessons), base.heardChange, ADAPTING_STIFFNESS),
    fusedChange: fitChangeWeights(wasm, withPictures(lessons), base.fusedChange, ADAPTING_STIFFNESS),
    offsets: offsets.length < LEAST_OFFSETS ? base.offsets : offsetShares(offsets).map(rounded),
  };
}
