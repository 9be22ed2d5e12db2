import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { COLUMNS, ENERGY, PITCH, SILENT_ENERGY, VOICING } from "../../src/audio/features.js";
import { argMax, mean, range } from "../../src/core/numbers.js";
import { assertClose } from "../support/close.js";
import { buzz, featuresOf, noise, rowsOf, sampled } from "./signals.js";

const voice = buzz(140);
const mono = sampled(voice, 16000, 1);
const clean = rowsOf(featuresOf({ samples: mono }), 0.1, 0.9);
const column = (rows, index) => rows.filter((_, i) => i % COLUMNS === index);
const withoutEnergy = (rows) => rows.filter((_, i) => i % COLUMNS !== ENERGY);
const interleaved = (samples, gains) => Float32Array.from([...samples].flatMap((x) => gains.map((gain) => gain * x)));
const silence = (count) => range(count * COLUMNS).map((i) => (i % COLUMNS === ENERGY ? SILENT_ENERGY : 0));

test("a click lands on the row of its time, at any rate", () => {
  for (const sampleRate of [8000, 44100, 96000]) {
    const samples = new Float32Array(sampleRate);
    samples[0.5 * sampleRate] = 1;
    const features = featuresOf({ samples, sampleRate, time: 2 });
    const energies = column(features.read(0, 300), ENERGY);
    assert.is(argMax(energies), 250);
    assertClose(energies[249], energies[251], 0.1);
    assert.equal([features.start, features.end], [2, 3]);
  }
});

test("pitch is found from a low man's to a child's, and noise is not voiced", () => {
  for (const hertz of [70, 110, 185, 260, 400]) {
    const rows = rowsOf(featuresOf({ samples: sampled(buzz(hertz), 16000, 1) }), 0.1, 0.9);
    assertClose(column(rows, PITCH), Array(80).fill(Math.log(hertz)), 0.02, `${hertz} Hz`);
    assert.ok(mean(column(rows, VOICING)) > 0.9);
  }
  assert.ok(mean(column(rowsOf(featuresOf({ samples: noise(16000) }), 0, 1), VOICING)) < 0.4);
});

test("gain, an inverted channel and silent channels change only the energy", () => {
  for (const gains of [[0.001], [1, -1], [0, 1], [1, 0], [0, 0, 1, 0, 0, 0], [1, -1, 1, 0, -1, -1]]) {
    const features = featuresOf({ samples: interleaved(mono, gains), channels: gains.length });
    assertClose(withoutEnergy(rowsOf(features, 0.1, 0.9)), withoutEnergy(clean), 0.1, `gains ${gains}`);
  }
});

test("the rate and layout may change in mid-stream", () => {
  const features = featuresOf(
    { samples: sampled(voice, 48000, 0.5), sampleRate: 48000 },
    { samples: interleaved(sampled(voice, 22050, 0.5, 0.5), [1, 1]), sampleRate: 22050, channels: 2, time: 0.5 },
  );
  assertClose(column(rowsOf(features, 0.1, 0.9), ENERGY), column(clean, ENERGY), 0.05);
});

test("gaps, digital silence and rows outside the sound all read as silence", () => {
  const features = featuresOf(
    { samples: mono },
    { samples: mono, time: 1.2 },
    { samples: new Float32Array(16000), time: 2.2 },
    { samples: mono, time: 1e6 },
  );
  for (const start of [-5, 1.05, 2.5, 500, 2e6]) assertClose(rowsOf(features, start, start + 0.1), silence(10), 0);
  for (const start of [1.2, 1e6]) assertClose(rowsOf(features, start + 0.1, start + 0.9), clean, 0);
});

test("sound before zero, or over what was heard already, is dropped", () => {
  const features = featuresOf(
    { samples: sampled(voice, 16000, 0.55, -0.05), time: -0.05 },
    { samples: Float32Array.from([...noise(3200), ...mono.subarray(8000)]), time: 0.3 },
  );
  assertClose(rowsOf(features, 0.1, 0.9), clean, 0.01);
});

test("samples that are not numbers stay local", () => {
  const samples = mono.slice();
  samples.set([Number.NaN, Number.POSITIVE_INFINITY, 1e30], 100);
  assertClose(rowsOf(featuresOf({ samples }), 0.1, 0.9), clean, 0);
});

test("chunking and timestamps rounded to milliseconds change nothing", () => {
  const format = { sampleRate: 44100, channels: 2 };
  const samples = noise(2 * 30000);
  const whole = rowsOf(featuresOf({ ...format, samples }), 0, 1);
  const property = fc.property(fc.uniqueArray(fc.integer({ min: 1, max: 29999 }), { maxLength: 30 }), (places) => {
    const cuts = [0, ...places.toSorted((a, b) => a - b), 30000];
    const pushes = cuts.slice(1).map((end, i) => ({
      ...format,
      samples: samples.subarray(2 * cuts[i], 2 * end),
      time: Math.round(cuts[i] / 44.1) / 1000,
    }));
    assertClose(rowsOf(featuresOf(...pushes), 0, 1), whole, 0);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test.run();
