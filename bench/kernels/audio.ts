import { createRequire } from "node:module";
import { range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { createKernels } from "../../src/kernels/index.js";
import { BIC_WINDOW } from "../../src/speakers/bic-changes.js";
import { plainLikelihoodGains } from "../peers/bic.js";
import type { Comparison } from "../timing.js";

// meyda is CommonJS, but its types describe an ES module.
const meyda: typeof import("meyda").default = createRequire(import.meta.url)("meyda");

const FRAMES = 1000;
const FRAME_SIZE = 512;
const BIC_FRAMES = 6000;

/** Both sides use meyda's defaults: 13 coefficients of 26 bands, from 512 samples at 44.1 kHz. */
export async function comparisons(): Promise<Comparison[]> {
  const kernels = await createKernels();
  const random = new Random(1);
  const samples = Float32Array.from({ length: FRAMES * FRAME_SIZE }, () => random.uniform(-1, 1));
  const buffers = range(FRAMES).map((i) => samples.subarray(i * FRAME_SIZE, (i + 1) * FRAME_SIZE));
  const cepstra = samples.subarray(0, BIC_FRAMES * BIC_WINDOW.dimensions);
  return [
    {
      title: `MFCC, ${FRAMES} frames of ${FRAME_SIZE}`,
      ours: () => kernels.mfcc(samples, { sampleRate: 44100, frameSize: FRAME_SIZE, floor: 1 }),
      peerName: "meyda",
      peer: () => buffers.map((buffer) => meyda.extract("mfcc", buffer)),
      target: 40,
    },
    {
      title: `BIC search, ${BIC_FRAMES} frames of ${BIC_WINDOW.dimensions}`,
      ours: () => kernels.bic(cepstra, BIC_WINDOW),
      peerName: "typed-array JavaScript",
      peer: () => plainLikelihoodGains(cepstra, BIC_WINDOW),
      target: 5,
    },
  ];
}
