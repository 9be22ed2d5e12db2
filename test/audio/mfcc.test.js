import Meyda from "meyda";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Mfcc } from "../../src/audio/mfcc.js";
import { range, sum } from "../../src/core/numbers.js";
import { assertClose } from "../support/close.js";
import { noise, wasm } from "./signals.js";

/** By the definitions, in float64, with a plain Fourier sum. */
function plainMfcc(frame, { sampleRate, bands, coefficients, lowFrequency, highFrequency, floor, relativeFloor }) {
  const size = frame.length;
  const windowed = Array.from(frame, (x, i) => x * Math.sin((Math.PI * i) / (size - 1)) ** 2);
  const power = range(size / 2).map((bin) =>
    sum([Math.cos, Math.sin].map((wave) => sum(windowed.map((x, i) => x * wave((2 * Math.PI * bin * i) / size))) ** 2)),
  );
  const [low, high] = [lowFrequency, highFrequency].map((hertz) => 2595 * Math.log10(1 + hertz / 700));
  const edge = (i) =>
    Math.floor(((size + 1) * 700 * (10 ** ((low + ((high - low) * i) / (bands + 1)) / 2595) - 1)) / sampleRate);
  const levels = range(bands).map((band) => {
    const [a, b, c] = [edge(band), edge(band + 1), edge(band + 2)];
    return sum(
      power.map((p, bin) => (bin < a || bin >= c ? 0 : p * (bin < b ? (bin - a) / (b - a) : (c - bin) / (c - b)))),
    );
  });
  const logs = levels.map((level) => Math.log(level + floor + relativeFloor * sum(levels)));
  const term = (k) => sum(logs.map((x, band) => x * Math.cos((Math.PI * k * (band + 0.5)) / bands)));
  return {
    energy: Math.log(sum(levels) + floor),
    cepstrum: range(coefficients).map((k) => term(k) * Math.sqrt((k ? 2 : 1) / bands)),
  };
}

for (const [frameSize, hop, bands, coefficients, frames] of [
  [8, 3, 2, 2, 1],
  [64, 17, 9, 5, 7],
  [256, 300, 23, 13, 2],
  [512, 160, 40, 22, 5],
]) {
  test(`${frames} frames of ${frameSize} match float64 arithmetic`, () => {
    const limits = { lowFrequency: 64, highFrequency: 7000, floor: 1e-6, relativeFloor: 1e-5 };
    const options = { sampleRate: 16000, frameSize, hop, bands, coefficients, ...limits };
    const samples = noise((frames - 1) * hop + frameSize + 2);
    const { cepstra, energies } = new Mfcc(wasm, options).compute(samples);
    const expected = range(frames).map((i) => plainMfcc(samples.subarray(i * hop, i * hop + frameSize), options));
    assertClose(
      cepstra,
      expected.flatMap(({ cepstrum }) => cepstrum),
      1e-3,
    );
    assertClose(
      energies,
      expected.map(({ energy }) => energy),
      1e-4,
    );
  });
}

test("matches meyda, whose cosine transform has another scale, over several batches", () => {
  const samples = noise(512 * 70);
  Object.assign(Meyda, { sampleRate: 22050, bufferSize: 512, melBands: 26, numberOfMFCCCoefficients: 13 });
  Meyda.melFilterBank = undefined;
  const expected = range(70).flatMap((i) =>
    Meyda.extract("mfcc", samples.slice(i * 512, (i + 1) * 512)).map((x, k) => (x / 2) * Math.sqrt((k ? 2 : 1) / 26)),
  );
  assertClose(new Mfcc(wasm, { sampleRate: 22050, floor: 1 }).compute(samples).cepstra, expected, 1e-3);
});

test("too few samples give no frame", () => {
  assert.is(new Mfcc(wasm, { sampleRate: 8000 }).compute(noise(511)).cepstra.length, 0);
});

test("an impossible option is refused by name", () => {
  for (const wrong of [{ frameSize: 400 }, { hop: 0 }, { coefficients: 27 }, { highFrequency: 9000 }, { floor: 0 }]) {
    assert.throws(() => new Mfcc(wasm, { sampleRate: 16000, ...wrong }), new RegExp(Object.keys(wrong)[0]));
  }
});

test.run();
