import { createRequire } from "node:module";
import { range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { createKernels } from "../../src/kernels/index.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { packRows } from "../../src/learning/svm.js";
import { fitSvm } from "../../src/learning/svm-solver.js";
import { PAPER_FEATURES } from "../../src/speech/paper-features.js";
import type { Comparison } from "../timing.js";

const EXAMPLES = 600;
const SCORED = 500;

/** Both sides fit the same overlapping classes with the same settings, and so keep the same support vectors. */
export async function comparisons(wasm: Wasm): Promise<Comparison[]> {
  // Its loader takes any runtime with `fetch` for a browser.
  const { fetch } = globalThis;
  Reflect.deleteProperty(globalThis, "fetch");
  const Libsvm = await createRequire(import.meta.url)("libsvm-js/wasm");
  globalThis.fetch = fetch;
  const kernels = await createKernels();
  const random = new Random(1);
  const point = (i: number): number[] => range(PAPER_FEATURES).map(() => random.normal() + 0.2 * (i % 2));
  const examples = range(EXAMPLES).map((i) => ({ features: point(i), positive: i % 2 === 1 }));
  const rows = range(SCORED).map(point);
  const packed = packRows(rows);
  return [1 / PAPER_FEATURES, undefined].map((gamma) => {
    const libsvm = new Libsvm({ kernel: Libsvm.KERNEL_TYPES[gamma ? "RBF" : "LINEAR"], gamma, cost: 0.1, quiet: true });
    libsvm.train(
      examples.map(({ features }) => features),
      examples.map(({ positive }) => Number(positive)),
    );
    const svm = fitSvm(wasm, examples, { cost: 0.1, gamma });
    return {
      title: `SVM scoring, ${gamma ? "RBF" : "linear"}, ${SCORED} rows of ${PAPER_FEATURES}`,
      ours: () => kernels.scoreSvm(svm, packed),
      peerName: "libsvm-js",
      peer: () => libsvm.predict(rows),
      target: 10,
    };
  });
}
