import { test } from "uvu";
import * as assert from "uvu/assert";
import { Resampler } from "../../src/audio/resampler.js";
import { assertClose } from "../support/close.js";
import { sampled, wasm } from "./signals.js";

const tone = (hertz) => (time) => Math.sin(2 * Math.PI * hertz * time);

function resampled(wave, rate) {
  const resampler = new Resampler(wasm, rate, 16000);
  return [...resampler.push(sampled(wave, rate, 1)), ...resampler.finish()];
}

for (const rate of [8000, 11025, 16000, 22050, 44100, 44101, 48000, 96000]) {
  test(`from ${rate} Hz a tone keeps its length, level and phase`, () => {
    const wave = tone(0.4 * Math.min(rate, 16000));
    const out = resampled(wave, rate);
    assert.is(out.length, 16000);
    assertClose(out.slice(50, -50), sampled(wave, 16000, 1).slice(50, -50), 0.01);
  });
}

test("a tone above the new band does not fold into it", () => {
  for (const hertz of [9300, 12000, 15500, 20000]) {
    assert.ok(Math.max(...resampled(tone(hertz), 44100).slice(50, -50)) < 0.004, `${hertz} Hz`);
  }
});

test.run();
