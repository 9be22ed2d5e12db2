import { test } from "uvu";
import * as assert from "uvu/assert";
import { plainLikelihoodGains } from "../../bench/peers/bic.js";
import { bicPenalty, likelihoodGains } from "../../src/audio/bic.js";
import { argMax } from "../../src/core/numbers.js";
import { assertClose } from "../support/close.js";
import { noise, wasm } from "./signals.js";

for (const [dimensions, blockFrames, sideBlocks, blocks] of [
  [1, 1, 9, 18],
  [3, 5, 4, 13],
  [4, 3, 11, 47],
  [13, 7, 20, 61],
  [19, 8, 25, 700],
]) {
  test(`${blocks} blocks of ${dimensions} dimensions, far from zero, match float64 arithmetic`, () => {
    const window = { dimensions, blockFrames, sideBlocks };
    const frames = noise(blocks * blockFrames * dimensions).map((x, i, all) => 100 + 8 * x + 5 * (all[i - 1] ?? 0));
    assertClose(likelihoodGains(wasm, frames, window), plainLikelihoodGains(frames, window), 0.1);
  });
}

test("a change of correlation alone is found where it is, and nothing else passes the penalty", () => {
  const window = { dimensions: 2, blockFrames: 10, sideBlocks: 20 };
  const frames = noise(2 * 2000).map((x, i, all) => (i % 2 ? 0.3 * x + (i < 2 * 900 ? 1 : -1) * all[i - 1] : x));
  const gains = likelihoodGains(wasm, frames, window);
  const penalty = bicPenalty(wasm, window);
  assertClose(penalty, (5 / 2) * Math.log(400), 1e-9);
  assert.is(argMax(gains) + 20, 90);
  assert.ok(gains.every((gain, i) => gain < penalty || Math.abs(i + 20 - 90) < 20));
});

test("constant frames gain nothing, and too few give no place", () => {
  const window = { dimensions: 5, blockFrames: 4, sideBlocks: 3 };
  assertClose(likelihoodGains(wasm, new Float32Array(5 * 4 * 7).fill(3), window), [0, 0], 1e-3);
  assert.is(likelihoodGains(wasm, noise(5 * 4 * 5), window).length, 0);
});

test.run();
