import { range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import type { SpeakerClip } from "../../src/speakers/fit.js";
import { addLooped, decibels } from "./perturb.js";
import { clausesOf } from "./programmes.js";
import { featuresOf, joined, levelled, RATE, type Reader, silence } from "./sounds.js";

const AMBIENCE_DECIBELS = -20;

/** From the first word to the last, at one level. */
function trimmed(wasm: Wasm, utterance: Float32Array): Float32Array {
  const clauses = clausesOf(wasm, utterance);
  const [first, last] = [clauses[0], clauses[clauses.length - 1]];
  return levelled(utterance.slice(first.byteOffset / 4, last.byteOffset / 4 + last.length));
}

/**
 * One programme for each ambience, of all the readers in a random order, with two utterances a turn where there are
 * two. Every pause lasts 0.1 to 0.5 s, so neither pauses, level nor background give a change away.
 */
export function splicedReadings(wasm: Wasm, readers: Reader[], ambiences: Float32Array[]): SpeakerClip[] {
  const random = new Random(5);
  const voices = readers.map(({ name, utterances }) => ({
    name,
    utterances: utterances.map((its) => trimmed(wasm, its)),
  }));
  return range(ambiences.length).map((programme) => {
    const turns: SpeakerClip["turns"] = [];
    let time = 0;
    const pieces = random.shuffled(voices).flatMap(({ name, utterances }) =>
      random
        .shuffled(utterances)
        .slice(0, 2)
        .flatMap((utterance) => {
          const pause = silence(random.uniform(0.1, 0.5));
          turns.push({ start: time, end: time + utterance.length / RATE, speaker: name });
          time += (utterance.length + pause.length) / RATE;
          return [utterance, pause];
        }),
    );
    const samples = joined(pieces);
    addLooped(samples, levelled(ambiences[programme]), 0, decibels(wasm, AMBIENCE_DECIBELS));
    return { features: featuresOf(wasm, samples), picture: null, turns };
  });
}
