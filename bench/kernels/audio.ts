import { createRequire } from "node:module";
import { likelihoodGains } from "../../src/audio/bic.js";
import { Mfcc } from "../../src/audio/mfcc.js";
import { range } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import type { Wasm } from "../../src/kernels/wasm.js";
import { BIC_WINDOW } from "../../src/speakers/bic-changes.js";
import { plainLikelihoodGains } from "../peers/bic.js";
import type { Comparison } from "../timing.js";

// meyda is CommonJS, but its types describe an ES module.
const meyda: typeof import("meyda").default.default = createRequire(import.meta.url)("meyda");

const FRAMES = 1000;
const FRAME_SIZE = 512;
const BIC_FRAMES = 6000;

/** Both sides use meyda's defaults: 13 coefficients of 26 bands, from 512 samples at 44.1 kHz. */
export function comparisons(wasm: Wasm): Comparison[] {
  const random = new Random(1);
  const samples = Float32Array.from({ length: FRAMES * FRAME_SIZE }, () => random.uniform(-1, 1));
  const buffers = range(FRAMES).map((i) => samples.subarray(i * FRAME_SIZE, (i + 1) * FRAME_SIZE));
  const mfcc = new Mfcc(wasm, { sampleRate: 44100, frameSize: FRAME_SIZE, floor: 1 });
  const cepstra = samples.subarray(0, BIC_FRAMES * BIC_WINDOW.dimensions);
  return [
    {
      title: `MFCC, ${FRAMES} frames of ${FRAME_SIZE}`,
      ours: () => mfcc.compute(samples),
      peerName: "meyda",
      peer: () => buffers.map((buffer) => meyda.extract("mfcc", buffer)),
      target: 40,
    },
    {
      title: `BIC search, ${BIC_FRAMES} frames of ${BIC_WINDOW.dimensions}`,
      ours: () => likelihoodGains(wasm, cepstra, BIC_WINDOW),
      peerName: "typed-array JavaScript",
      peer: () => plainLikelihoodGains(cepstra, BIC_WINDOW),
      target: 5,
    },
  ];
}
