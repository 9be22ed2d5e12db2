import { test } from "uvu";
import * as assert from "uvu/assert";
import { mean, range, sum } from "../../src/core/numbers.js";
import { Random } from "../../src/core/random.js";
import { createKernels, SpeechshotError } from "../../src/kernels/index.js";
import { assertClose } from "../support/close.js";

const kernels = await createKernels();
const random = new Random(1);
const noise = (count) => Float32Array.from({ length: count }, () => random.normal());

test("MFCCs follow their options from one call to the next", () => {
  const samples = noise(2048);
  const first = kernels.mfcc(samples, { sampleRate: 16000 });
  assert.is(first.cepstra.length, 4 * 13);
  assert.not.equal(kernels.mfcc(samples, { sampleRate: 8000 }), first);
  assert.equal(kernels.mfcc(samples, { sampleRate: 16000 }), first);
});

test("each picture gets its own histogram, across batches", async () => {
  const count = 5000;
  const data = Uint8Array.from(range(count).flatMap((i) => [...Array(4).fill(i % 3 ? 16 : 235), 128, 128]));
  const counts = await kernels.histograms({ data, width: 2, height: 2 });
  assert.is(sum(counts), 4 * count);
  assert.ok(range(count).every((i) => counts[256 * i + (i % 3 ? 0 : 255)] === 4));
});

test("a taller red patch is a larger, more open mouth", async () => {
  const patch = (rows) => {
    const red = range(16 * 12).map((i) =>
      Math.abs((i >> 4) - 5.5) < rows && Math.abs((i % 16) - 7.5) < 4 ? 175 : 140,
    );
    return [...Array(32 * 24).fill(140), ...Array(16 * 12).fill(120), ...red];
  };
  const [shut, open] = await kernels.lipMasks({ data: Uint8Array.from([1, 3].flatMap(patch)), width: 32, height: 24 });
  assertClose([shut.aspect, open.aspect], [4 / 16, 12 / 16], 0.05);
  assert.ok(open.area > 2 * shut.area);
});

test("correlations are Pearson's, row by row", () => {
  const [a, b] = [noise(2 * 7), noise(3 * 7)];
  const centred = (values, i) => values.slice(7 * i, 7 * i + 7).map((value, _, series) => value - mean(series));
  const dot = (x, y) => sum(x.map((value, i) => value * y[i]));
  const pearson = (x, y) => dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
  const expected = range(2).flatMap((i) => range(3).map((j) => pearson(centred(a, i), centred(b, j))));
  assertClose(kernels.correlate(a, b, 7), expected, 1e-5);
});

test("SVMs of both kinds are scored", () => {
  const rows = Float32Array.of(1, 2, 0, 0);
  assertClose(kernels.scoreSvm({ kernel: "linear", weights: [1, -2], bias: 0.5 }, rows), [-2.5, 0.5], 1e-6);
  const rbf = { kernel: "rbf", gamma: 0.2, vectors: [[1, 2]], coefficients: [3], bias: -1 };
  assertClose(kernels.scoreSvm(rbf, rows), [2, 3 / Math.E - 1], 1e-4);
});

test("BIC is greatest at a change, and negative away from it", () => {
  const frames = noise(3 * 600).map((value, i) => (i < 3 * 300 ? value : 3 * value));
  const scores = kernels.bic(frames, { dimensions: 3, blockFrames: 10, sideBlocks: 10 });
  assert.is(10 + scores.indexOf(Math.max(...scores)), 30);
  assert.ok(scores[20] > 0 && scores[0] < 0 && scores.at(-1) < 0);
});

test("no input gives no output", async () => {
  const none = new Float32Array(0);
  const outputs = [
    kernels.mfcc(none, { sampleRate: 8000 }).cepstra,
    kernels.correlate(none, none, 4),
    kernels.bic(none, { dimensions: 2, blockFrames: 5, sideBlocks: 2 }),
    await kernels.lipMasks({ data: new Uint8Array(0), width: 2, height: 2 }),
  ];
  assert.is(sum(outputs.map(({ length }) => length)), 0);
});

const WRONG = {
  samples: () => kernels.mfcc([0, 1], { sampleRate: 8000 }),
  sampleRate: () => kernels.mfcc(noise(512)),
  even: () => kernels.histograms({ data: new Uint8Array(9), width: 3, height: 2 }),
  data: () => kernels.histograms({ data: new Uint8Array(7), width: 2, height: 2 }),
  width: () => kernels.lipMasks({ data: new Uint8Array(390), width: 130, height: 2 }),
  "length of b": () => kernels.correlate(noise(4), noise(5), 4),
  rows: () => kernels.scoreSvm({ kernel: "linear", weights: [1, 2], bias: 0 }, noise(3)),
  coefficients: () =>
    kernels.scoreSvm({ kernel: "rbf", gamma: 1, vectors: [[1]], coefficients: [], bias: 0 }, noise(1)),
  sideBlocks: () => kernels.bic(noise(8), { dimensions: 2, blockFrames: 1 }),
};

for (const [name, call] of Object.entries(WRONG)) {
  test(`a wrong argument is refused by name: ${name}`, async () => {
    const error = await (async () => call())().catch((thrown) => thrown);
    assert.instance(error, SpeechshotError);
    assert.match(error.message, name);
  });
}

test.run();
