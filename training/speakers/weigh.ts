// Fits everything in the model but its two networks.
import { range, rounded } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { coverage, lengthOf } from "../../src/core/spans.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { balanced } from "../../src/learning/fit-classifier.js";
import { fitLogistic } from "../../src/learning/fit-logistic.js";
import type { Example } from "../../src/learning/svm-solver.js";
import { FUSED_CUES, HEARD_CUES } from "../../src/speakers/change-cues.js";
import {
  changeOffsets,
  fitChangeWeights,
  heardOnly,
  type Lesson,
  lessonOf,
  type SpeakerClip,
  withPictures,
} from "../../src/speakers/fit.js";
import type { Networks, SpeakerModel } from "../../src/speakers/model.js";
import { offsetShares } from "../../src/speakers/offsets.js";
import { addPrints, LIKENESS_CUES, likenessCues } from "../../src/speakers/voice-print.js";

export interface Prepared {
  lesson: Lesson;
  pairs: Example[];
}

const PAIRS_A_CLIP = 60;
const STIFFNESS = 0.02;
/** About one boundary in twenty is a change. */
const CHANGE_ODDS = -3;
/** A real clip counts as this many made-up ones. */
export const REAL_WEIGHT = 2;

/** Pairs of runs of phrases, each run spoken by one voice. */
function voicePairs({ phrases, weight }: Lesson, turns: SpeakerClip["turns"]): Example[] {
  const random = new Random(phrases.length);
  const speakers = phrases.map((phrase) => {
    const heard = new Set(
      turns.filter((turn) => coverage([turn], phrase) > 0.1 * lengthOf(phrase)).map(({ speaker }) => speaker),
    );
    return heard.size === 1 ? [...heard][0] : undefined;
  });
  const randomRun = (): number[] => {
    const first = random.below(phrases.length);
    const run = range(random.pick([1, 2, 4, 8, 16])).map((i) => first + i);
    return run.filter((_, i) => run.slice(0, i + 1).every((at) => speakers[at] && speakers[at] === speakers[first]));
  };
  return range(PAIRS_A_CLIP).flatMap(() => {
    const [a, b] = [randomRun(), randomRun()];
    if (a.length === 0 || b.length === 0 || a.some((at) => b.includes(at))) return [];
    const [first, second] = [a, b].map((run) => run.map((at) => phrases[at].print).reduce(addPrints));
    return [{ features: likenessCues(first, second), positive: speakers[a[0]] === speakers[b[0]], weight }];
  });
}

export function prepare(wasm: Wasm, networks: Networks, clip: SpeakerClip, weight: number): Prepared {
  const lesson = lessonOf(wasm, networks, clip, weight);
  return { lesson, pairs: voicePairs(lesson, clip.turns) };
}

function padded(weights: number[], cues: number): number[] {
  return [...weights.slice(0, -1), ...Array(cues + 1 - weights.length).fill(0), ...weights.slice(-1)];
}

export function weighEvidence(wasm: Wasm, networks: Networks, real: Prepared[], madeUp: Prepared[]): SpeakerModel {
  const lessons = [...real, ...madeUp].map(({ lesson }) => lesson);
  const pairs = balanced([...real, ...madeUp].flatMap((clip) => clip.pairs));
  const sameVoice = fitLogistic(wasm, pairs, padded([0], LIKENESS_CUES), STIFFNESS);
  // The first merges go by the voices alone.
  const unlike = sameVoice.map((weight, i) => -weight + (i === LIKENESS_CUES ? CHANGE_ODDS : 0));
  const heardChange = fitChangeWeights(wasm, heardOnly(lessons), padded(unlike, HEARD_CUES), STIFFNESS);
  const fusedChange = fitChangeWeights(wasm, withPictures(lessons), padded(heardChange, FUSED_CUES), STIFFNESS);
  const offsets = offsetShares(changeOffsets(real.map(({ lesson }) => lesson))).map(rounded);
  return { speech: networks.speech, voice: networks.voice, sameVoice, heardChange, fusedChange, offsets };
}
