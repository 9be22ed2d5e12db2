// Which part of the corpus teaches what.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { middleOf } from "../../src/core/spans.js";
import type { Labels } from "../../src/evaluation/labels.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import type { SpeakerClip } from "../../src/speakers/fit.js";
import { corpusFiles, trainingPaths } from "../corpus.js";
import { Backgrounds } from "./perturb.js";
import { randomProgramme } from "./programmes.js";
import { decodeSound, featuresOf, type Reader, readersOf } from "./sounds.js";

const PROGRAMMES = 200;

export interface CorpusClip extends SpeakerClip {
  name: string;
  train: boolean;
}

/** The networks are too sure of the voices that they learnt, so some are held back for weighing their evidence. */
export function splitReaders(corpus: string): { learnt: Reader[]; heldBack: Reader[] } {
  const readers = readersOf(trainingPaths(corpus, "voices"));
  const learnt = readers.filter(({ utterances }, i) => utterances.length === 1 && i % 14 !== 0);
  const broadcasters = readersOf(
    trainingPaths(corpus, "faces/train").filter((path) => basename(path).startsWith("hdtf")),
  );
  return { learnt, heldBack: [...readers.filter((reader) => !learnt.includes(reader)), ...broadcasters] };
}

export function noises(corpus: string, kind: "ambient" | "music"): Float32Array[] {
  return trainingPaths(corpus, "noise")
    .filter((path) => basename(path).startsWith(kind))
    .map(decodeSound);
}

export function corpusBackgrounds(wasm: Wasm, corpus: string): Backgrounds {
  return new Backgrounds(wasm, new Random(1), noises(corpus, "ambient"), noises(corpus, "music"));
}

export function madeUpProgrammes(wasm: Wasm, readers: Reader[], backgrounds: Backgrounds): SpeakerClip[] {
  const random = new Random(2);
  // Readers with several recordings show best how a voice varies, so they are cast more often.
  const pool = readers.flatMap((reader) => reader.utterances.map(() => reader));
  return range(PROGRAMMES).map(() => randomProgramme(wasm, random, [...new Set(random.shuffled(pool))], backgrounds));
}

export async function labelledClips(wasm: Wasm, corpus: string, folder: string): Promise<CorpusClip[]> {
  return corpusFiles(corpus, folder).map(({ path, train }) => {
    const labels: Labels = JSON.parse(readFileSync(path.replace(/\.\w+$/, ".labels.json"), "utf8"));
    const picture = labels.transitions ? { transitions: labels.transitions.map(middleOf), lips: null } : null;
    const features = featuresOf(wasm, decodeSound(path));
    return { name: basename(path), train, features, picture, turns: labels.turns ?? [], ignore: labels.ignore };
  });
}
