// Made-up reports and interviews. The corpus's news is one studio's, where nearly every change comes at a cut after a
// long pause. These add quick changes, shared rooms, cutaways and changing backgrounds.
import { range } from "../../src/core/numbers.js";
import type { Random } from "../../src/core/random.js";
import type { Span } from "../../src/core/result.js";
import { coverage, lengthOf } from "../../src/core/spans.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import type { SpeakerClip } from "../../src/speakers/fit.js";
import type { LipEvidence, PictureEvidence } from "../../src/speakers/picture.js";
import { addLooped, type Backgrounds, decibels, resampled, throughChannel } from "./perturb.js";
import { featuresOf, joined, levelled, RATE, type Reader, silence } from "./sounds.js";
import { STEP_SAMPLES, speechMask } from "./speech-network.js";

type Spoken = Span & { speaker: string };

/** A reader's speech, cut wherever it pauses. */
export function clausesOf(wasm: Wasm, utterance: Float32Array): Float32Array[] {
  const mask = speechMask(wasm, utterance);
  return range(mask.length)
    .filter((step) => mask[step] && !mask[step - 1])
    .map((step) =>
      utterance.subarray(
        Math.max(0, step - 1) * STEP_SAMPLES,
        ([...mask, false].indexOf(false, step) + 1) * STEP_SAMPLES,
      ),
    );
}

function pauseLength(random: Random, typical: number): number {
  return typical * random.pick([0.2, 0.5, 0.5, 1, 1, 1, 2, 3]) * random.uniform(0.6, 1.4);
}

/** Takes turns until fewer than two of the cast have anything left to say. Returns each clause's time and speaker. */
function converse(
  wasm: Wasm,
  random: Random,
  cast: Reader[],
  oneRoom: boolean,
): { samples: Float32Array; clauses: Spoken[] } {
  let speakers = cast.map(({ name, utterances }) => {
    const speed = random.uniform(0.92, 1.08);
    const voice = joined(
      random
        .shuffled(utterances)
        .slice(0, 8)
        .map((its) => levelled(resampled(wasm, its, speed))),
    );
    const clauses = clausesOf(wasm, oneRoom ? voice : throughChannel(wasm, random, voice));
    return { name, clauses, level: random.normal() * 2.5 };
  });
  const pieces: Float32Array[] = [];
  const clauses: Spoken[] = [];
  let time = random.uniform(0, 2);
  const pace = random.uniform(0.25, 0.7);
  while (speakers.length > 1) {
    const speaker = random.pick(speakers.filter(({ name }) => name !== clauses.at(-1)?.speaker));
    const until = time + random.pick([1.5, 3, 5, 8, 12, 20]);
    for (let done = false; !done; ) {
      const gain = decibels(wasm, speaker.level + random.normal());
      const clause = (speaker.clauses.shift() ?? silence(0)).map((sample) => sample * gain);
      clauses.push({ start: time, end: time + clause.length / RATE, speaker: speaker.name });
      done = clauses[clauses.length - 1].end > until || speaker.clauses.length === 0;
      const pause = random.chance(0.02) ? random.uniform(1, 4) : pauseLength(random, done ? pace : pace / 2);
      const interrupted = done && oneRoom && random.chance(0.25);
      pieces.push(clause);
      time += clause.length / RATE + (interrupted ? -random.uniform(0, Math.min(0.5, clause.length / RATE)) : pause);
    }
    speakers = speakers.filter((its) => its.clauses.length > 0);
  }
  const samples = silence(time + 1);
  for (const [i, piece] of pieces.entries())
    addLooped(samples.subarray(clauses[i].start * RATE, clauses[i].end * RATE), piece, 0, 1);
  return { samples: oneRoom ? throughChannel(wasm, random, samples) : samples, clauses };
}

/** Editors cut at most changes, or a little before or after, and within a turn at pauses or anywhere. */
function randomCuts(random: Random, clauses: Spoken[]): number[] {
  const [following, restless] = [random.pick([0.2, 0.7, 0.9, 0.95]), random.pick([0.02, 0.1, 0.25])];
  const cuts = clauses.slice(1).flatMap((clause, i) => {
    const inPause = random.uniform(clauses[i].end, clause.start);
    const within = random.chance(restless * lengthOf(clause)) ? [random.uniform(clause.start, clause.end)] : [];
    if (clause.speaker === clauses[i].speaker) return random.chance(restless * 0.6) ? [inPause, ...within] : within;
    if (!random.chance(following)) return within;
    return [random.chance(0.7) ? inPause : inPause + random.normal() * 1.2, ...within];
  });
  return cuts.sort((a, b) => a - b).filter((cut, i) => cut > 0.5 && cut - (cuts[i - 1] ?? 0) > 0.8);
}

/** Each shot shows its first speaker, nobody, or a listener. Lip sync is judged each second, and is sometimes wrong. */
function randomPicture(random: Random, clauses: Spoken[], duration: number): PictureEvidence {
  const transitions = randomCuts(random, clauses).filter((cut) => cut < duration - 0.5);
  const names = [...new Set(clauses.map(({ speaker }) => speaker))];
  const shown = new Map(names.map((name) => [name, random.pick([0, 0.7, 0.9, 0.9])]));
  const lips = [0, ...transitions].flatMap((start, face): LipEvidence[] => {
    const end = transitions[face] ?? duration;
    const heard = (name: string, span: Span): number =>
      coverage(
        clauses.filter(({ speaker }) => speaker === name),
        span,
      );
    const opening = { start, end: Math.min(end, start + 4) };
    const main = names.reduce((best, name) => (heard(name, opening) > heard(best, opening) ? name : best));
    const subject = random.chance(shown.get(main) ?? 0) ? main : random.pick([undefined, undefined, "listener"]);
    if (!subject) return [];
    const doubt = random.pick([0.05, 0.05, 0.1, 0.3, 0.7]);
    return range(Math.ceil(end - start)).map((second) => {
      const span = { start: start + second, end: Math.min(end, start + second + 1) };
      const around = { start: span.start - 0.5, end: span.end + 0.5 };
      const share = heard(subject, around) / (coverage(clauses, around) + 1e-6);
      return { ...span, face, inSync: Math.abs(share - doubt * random.uniform(0.5, 1.4)) };
    });
  });
  return { transitions, lips: random.chance(0.85) ? lips : null };
}

export function randomProgramme(
  wasm: Wasm,
  random: Random,
  readers: Reader[],
  backgrounds: Backgrounds,
  oneRoom: boolean,
): SpeakerClip {
  const { samples, clauses } = converse(wasm, random, readers.slice(0, oneRoom ? 3 : 4), oneRoom);
  const duration = samples.length / RATE;
  const picture = randomPicture(random, clauses, duration);
  backgrounds.addTo(samples, random, random.uniform(-45, oneRoom ? -12 : -20));
  for (const [shot, start] of [0, ...picture.transitions].entries()) {
    const part = samples.subarray(start * RATE, (picture.transitions[shot] ?? duration) * RATE);
    if (!oneRoom && random.chance(0.5)) backgrounds.addTo(part, random, random.uniform(-28, -8));
  }
  return { features: featuresOf(wasm, samples), picture, turns: clauses };
}
