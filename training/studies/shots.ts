// Prints the accuracy of shot boundaries as Markdown: npx tsx training/studies/shots.ts CORPUS
// A clip that the shipped network was fitted on is scanned with a network fitted without that clip's fold.
import { printTable } from "../../bench/table.js";
import { Skim } from "../../src/analysis/skim.js";
import { sum } from "../../src/core/numbers.js";
import { type ScoredClip, scoreClips } from "../../src/evaluation/score.js";
import { rates, type Tally } from "../../src/evaluation/tally.js";
import { Wasm } from "../../src/kernels/wasm.js";
import { WasmBackend } from "../../src/kernels/wasm-backend.js";
import { PictureSampler } from "../../src/picture/sampler.js";
import { nodePlatform } from "../../src/platform/node.js";
import { ShotDetector, type ShotOptions } from "../../src/shots/detector.js";
import { HierarchicalSearch } from "../../src/shots/hierarchy.js";
import type { NetworkWeights } from "../../src/shots/network.js";
import { corpusArgument, corpusFiles, labelsOf } from "../corpus.js";
import { fitNetwork } from "../shots/fit-network.js";
import { foldClips, gatherExamples } from "../shots/footage.js";

type Variant = ShotOptions & { fast?: boolean };

interface Run extends ScoredClip {
  frames: number;
  /** How many frames were examined, or how many pairs the paper's hierarchy compared. */
  work: number;
}

const VARIANTS: Record<string, Variant> = {
  Default: {},
  "`--fast`": { fast: true },
  "The paper's": { method: "paper" },
};

const corpus = corpusArgument();
const kernels = await nodePlatform.kernels();

function heldOutWeights(): Map<string, NetworkWeights> {
  const wasm = new Wasm(kernels);
  const folds = gatherExamples(wasm, corpus);
  return new Map(
    folds.flatMap((_, fold) => {
      const weights = fitNetwork(wasm, folds.toSpliced(fold, 1).flat());
      return foldClips(corpus, fold).map((path) => [path, weights] as const);
    }),
  );
}

async function run(path: string, variant: Variant): Promise<Run> {
  const wasm = new Wasm(kernels);
  const sampler = new PictureSampler(wasm);
  const detector = new ShotDetector(wasm, new WasmBackend(wasm), variant, () => {});
  const source = await nodePlatform.open(path, {});
  const skim = variant.fast ? new Skim(source, wasm) : undefined;
  const end = { time: 0, frames: 0 };
  let pushed = 0;
  await (skim ?? source).read({ video: "thumbnail", audio: false }, async () => ({
    pushFrame: (frame) => {
      const { time, duration = 0, index = end.frames } = frame;
      detector.push(sampler.thumbnail(frame), { time, index });
      Object.assign(end, { time: time + duration, frames: index + 1 });
      if (!frame.repeated) pushed++;
    },
    pushAudio: () => {},
    backPressure: () => undefined,
  }));
  detector.flush();
  const { transitions, shots } = detector.finish(end);
  await skim?.placeCuts({ transitions, shots });
  await source.close();
  const work = detector.finder instanceof HierarchicalSearch ? detector.finder.comparisons : pushed;
  return { labels: labelsOf(path), result: { transitions }, frames: end.frames, work };
}

function describe(runs: Run[]): string[] {
  const { transitions, gradual, exactCuts } = scoreClips(runs);
  const { f1, precision, recall } = rates(transitions);
  const found = ({ hits, misses }: Tally) => `${hits} of ${hits + misses}`;
  const share = sum(runs.map(({ work }) => work)) / sum(runs.map(({ frames }) => frames));
  return [
    ...[f1, precision, recall].map((rate) => rate.toFixed(3)),
    found(gradual),
    found(exactCuts),
    `${Math.round(100 * share)}%`,
  ];
}

const weights = heldOutWeights();
const rows: string[][] = [];
for (const folder of ["news", "cuts"]) {
  for (const [name, variant] of Object.entries(VARIANTS)) {
    const runs: Run[] = [];
    for (const { path } of corpusFiles(corpus, folder))
      runs.push(await run(path, { ...variant, shotWeights: weights.get(path) }));
    rows.push([`\`${folder}/\``, name, ...describe(runs)]);
  }
}
const header = [
  "Set",
  "Method",
  "F1",
  "Precision",
  "Recall",
  "Gradual found",
  "Cuts on the exact frame",
  "Frames compared",
];
printTable("Transitions", header, rows);
