// The clips that the speech stages are fitted on: the corpus's own, and programmes edited from them.
import { basename } from "node:path";
import { Observer } from "../../src/analysis/observer.js";
import { range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { lengthOf } from "../../src/core/spans.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { type LabelledClip, observe } from "../../src/model/labelled-clip.js";
import { nodePlatform } from "../../src/platform/node.js";
import { corpusFiles, labelsOf, trainingPaths } from "../corpus.js";
import { corpusBackgrounds } from "../speakers/material.js";
import { decodeSound, RATE } from "../speakers/sounds.js";
import { Editor, type Footage, type Material, type Programme } from "./editor.js";
import { framesOf } from "./pictures.js";

/** The talking faces are dealt into this many casts, each of which makes a few programmes. */
const CASTS = 6;
const PROGRAMMES_A_CAST = 5;
const PROGRAMME_SECONDS = 50;
const NARRATORS = 60;
/** One person's clips beyond these would teach more of that person than of speech. */
const MOST_CLIPS_A_SPEAKER = 8;

export interface CorpusClip extends LabelledClip {
  path: string;
  train: boolean;
}

export function speakerOf(path: string): string {
  return basename(path).split("_")[0];
}

export async function newsClips(corpus: string): Promise<CorpusClip[]> {
  const clips: CorpusClip[] = [];
  for (const { path, train } of corpusFiles(corpus, "news")) {
    const labels = labelsOf(path);
    clips.push({ path, train, group: basename(path), labels, observations: await observe(nodePlatform, path) });
  }
  return clips;
}

/** A file of one face that speaks throughout. */
export async function faceClip(path: string, group = speakerOf(path)): Promise<LabelledClip> {
  const observations = await observe(nodePlatform, path);
  return { group, observations, labels: { shots: [{ start: 0, end: observations.media.duration, label: "speech" }] } };
}

async function observed({ shots, sound }: Programme, group: string): Promise<LabelledClip> {
  const observer = await Observer.create(nodePlatform, { backend: "wasm" });
  for (const shot of shots) for (const frame of framesOf(shot, shot.start)) observer.pushFrame(frame);
  observer.pushAudio({ time: 0, sampleRate: RATE, channels: 1, samples: sound });
  return { group, labels: { shots }, observations: await observer.finish([]) };
}

function speechShotsOf({ path, labels }: CorpusClip): Footage[] {
  const sound = decodeSound(path);
  const shots = (labels.shots ?? []).filter((shot) => shot.label === "speech" && lengthOf(shot) > 2);
  return shots.map(({ start, end }) => ({ path, sound, start: start + 0.1, end: end - 0.1 }));
}

/** Everything to fit on, given the news clips. Each programme is in the group of the footage that it was cut from. */
export async function trainingClips(wasm: Wasm, corpus: string, news: CorpusClip[]): Promise<LabelledClip[]> {
  const random = new Random(1);
  const scenery: Footage[] = [];
  for (const path of trainingPaths(corpus, "broll").filter((name) => !name.includes("hikers"))) {
    const { duration } = (await observe(nodePlatform, path, { only: "shots" })).media;
    scenery.push({ path, start: 0, end: duration, sound: new Float32Array() });
  }
  const narrators = random.shuffled(trainingPaths(corpus, "voices")).slice(0, NARRATORS).map(decodeSound);
  const material: Omit<Material, "faces"> = { scenery, narrators, backgrounds: corpusBackgrounds(wasm, corpus) };
  const programme = (faces: Footage[], group: string): Promise<LabelledClip> =>
    observed(new Editor(wasm, random, { ...material, faces }, PROGRAMME_SECONDS).edit(), group);

  const clips: LabelledClip[] = [];
  for (const clip of news.filter(({ train }) => train)) {
    const faces = speechShotsOf(clip);
    clips.push(clip, ...(faces.length > 0 ? [await programme(faces, clip.group)] : []));
  }
  const paths = trainingPaths(corpus, "faces/train");
  const speakers = [...new Set(paths.map(speakerOf))];
  for (const cast of range(CASTS)) {
    const group = `cast ${cast}`;
    const own = speakers
      .filter((_, i) => i % CASTS === cast)
      .flatMap((speaker) => paths.filter((path) => speakerOf(path) === speaker).slice(0, MOST_CLIPS_A_SPEAKER));
    const faces = own.flatMap((path) => {
      const sound = decodeSound(path);
      // Longer clips, which are of more natural speech, are cast more often.
      const face = { path, sound, start: 0, end: sound.length / RATE - 0.1 };
      return range(Math.ceil(lengthOf(face) / 3)).map(() => face);
    });
    for (const path of own) clips.push(await faceClip(path, group));
    for (const _ of range(PROGRAMMES_A_CAST)) clips.push(await programme(faces, group));
  }
  return clips;
}
