import { basename } from "node:path";
import type { Wasm } from "../../src/kernels/wasm.js";
import { speakerClips } from "../../src/model/fit-model.js";
import { observe } from "../../src/model/labelled-clip.js";
import { SHIPPED_MODEL } from "../../src/model/shipped.js";
import { nodePlatform } from "../../src/platform/node.js";
import type { SpeakerClip } from "../../src/speakers/fit.js";
import type { Networks } from "../../src/speakers/model.js";
import { corpusFiles, labelsOf } from "../corpus.js";

export interface CorpusClip extends SpeakerClip {
  name: string;
  train: boolean;
}

/** The news and the meetings, with the transitions and lips that a scan with these networks finds. */
export async function labelledClips(wasm: Wasm, corpus: string, networks: Networks): Promise<CorpusClip[]> {
  const model = { ...SHIPPED_MODEL, speakers: { ...SHIPPED_MODEL.speakers, ...networks } };
  const clips: CorpusClip[] = [];
  for (const { path, train } of ["news", "speakers"].flatMap((folder) => corpusFiles(corpus, folder))) {
    const labels = labelsOf(path);
    const observations = await observe(nodePlatform, path);
    const [clip] = speakerClips(wasm, [{ group: path, labels, observations }], model);
    clips.push({ ...clip, name: basename(path), train });
  }
  return clips;
}
