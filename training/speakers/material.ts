// Which part of the corpus teaches what.
import { basename } from "node:path";
import { range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import type { SpeakerClip } from "../../src/speakers/fit.js";
import { trainingPaths } from "../corpus.js";
import { Backgrounds } from "./perturb.js";
import { randomProgramme } from "./programmes.js";
import { decodeSounds, type Reader, readersOf } from "./sounds.js";

const PROGRAMMES = 250;

export interface Readers {
  learnt: Reader[];
  /** The voice network is too sure of the voices that it learnt, so these are kept for weighing its evidence. */
  heldBack: Reader[];
  /** Held back too, and all recorded through one microphone, as the sides of an interview may be. */
  studio: Reader[];
}

export function splitReaders(corpus: string): Readers {
  const readers = readersOf(trainingPaths(corpus, "voices"));
  const learnt = readers.filter(({ utterances }, i) => utterances.length === 1 && i % 14 !== 0);
  const faces = (set: string): Reader[] =>
    readersOf(trainingPaths(corpus, "faces/train").filter((path) => basename(path).startsWith(set)));
  return {
    learnt,
    heldBack: [...readers.filter((reader) => !learnt.includes(reader)), ...faces("hdtf")],
    studio: faces("grid-s").filter(({ utterances }) => utterances.length > 1),
  };
}

export function noises(corpus: string, kind: "ambient" | "music"): Float32Array[] {
  return decodeSounds(trainingPaths(corpus, "noise").filter((path) => basename(path).startsWith(kind)));
}

export function corpusBackgrounds(wasm: Wasm, corpus: string): Backgrounds {
  return new Backgrounds(wasm, new Random(1), noises(corpus, "ambient"), noises(corpus, "music"));
}

export function madeUpProgrammes(wasm: Wasm, { heldBack, studio }: Readers, backgrounds: Backgrounds): SpeakerClip[] {
  const random = new Random(2);
  // Readers with several recordings show best how a voice varies, so they are cast more often.
  const pool = heldBack.flatMap((reader) => reader.utterances.map(() => reader));
  return range(PROGRAMMES).map(() => {
    const inStudio = random.chance(0.2);
    const cast = [...new Set(random.shuffled(inStudio ? studio : pool))];
    return randomProgramme(wasm, random, cast, backgrounds, inStudio || random.chance(0.35));
  });
}
