import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { AudioFrontEnd } from "../../src/audio/front-end.js";
import { FUSIONS, METHODS } from "../../src/core/options.js";
import { Random } from "../../src/core/random.js";
import { coverage, mergeSpans } from "../../src/core/spans.js";
import { Voices } from "../../src/speakers/voices.js";
import { resampled } from "../../training/speakers/perturb.js";
import { levelled } from "../../training/speakers/sounds.js";
import { randomTune } from "../../training/speakers/tunes.js";
import { buzz, noise, sampled, wasm } from "../audio/signals.js";
import { assertClose } from "../support/close.js";
import { ALL, conversation, model, voicesOf } from "./talk.js";

const { samples, turns } = conversation(
  1,
  ["reporter", 0, 5.6],
  0.9,
  ["anchor", 0, 6.2],
  0.3,
  ["reporter", 6.1, 11.8],
  2,
  ["reporter", 0, 4],
);
const CHANGES = [7.3, 13.85];
const voices = voicesOf({ samples });
const timesOf = ({ changes }) => changes.map(({ time }) => time);
const edges = (spans) => spans.flatMap(({ start, end }) => [start, end]);

test("speech is found to its edges, and only within the span asked for", () => {
  assertClose(edges(mergeSpans(voices.speech(ALL), 0.6)), [1, 6.6, 7.5, 19.7, 21.7, 25.7], 0.2);
  assert.equal(voices.speech({ start: 1.51, end: 2.01 }), [{ start: 1.51, end: 2.01 }]);
  assert.equal(voices.speech({ start: 20.1, end: 21.4 }), []);
});

test("a two-second clip is speech, under noise and under music too", () => {
  const clip = conversation(["captain", 0, 2]).samples;
  for (const background of [new Float32Array(32000), noise(32000), randomTune(wasm, new Random(9), 2)]) {
    levelled(background, 0.025);
    assert.ok(coverage(voicesOf({ samples: clip.map((x, i) => x + background[i]) }).speech(ALL), ALL) > 1.5);
  }
});

test("silence, noise, a hum and tunes have no speech, turns or changes", () => {
  const tunes = [11, 12, 13].map((seed) => randomTune(wasm, new Random(seed), 6));
  for (const sound of [
    new Float32Array(0),
    new Float32Array(80000),
    noise(80000),
    sampled(buzz(120), 16000, 4),
    ...tunes,
  ]) {
    for (const method of METHODS) {
      assert.equal(voicesOf({ samples: sound }).findSpeakers(ALL, null, { method }), { changes: [], turns: [] });
    }
  }
});

test("sameVoice tells voices apart, and says nothing without speech", () => {
  assert.ok(voices.sameVoice(turns[0], turns[2]) > 2);
  assert.ok(voices.sameVoice(turns[0], turns[1]) < -2);
  assert.is(voices.sameVoice(turns[0], { start: 20.1, end: 21.4 }), 0);
});

test("changes lie in the pauses between voices, and a returning voice keeps its id", () => {
  const found = voices.findSpeakers(ALL, null);
  assertClose(timesOf(found), CHANGES, 0.2);
  assertClose(edges(found.turns), edges(turns), 0.2);
  assert.equal(
    found.turns.map(({ speaker, onScreen }) => [speaker, onScreen]),
    ["S1", "S2", "S1", "S1"].map((id) => [id, null]),
  );
});

test("a change with no pause is found", () => {
  const quick = conversation(["reporter", 0, 5], ["anchor", 1.5, 4.5], ["captain", 0, 5]);
  assertClose(timesOf(voicesOf(quick).findSpeakers(ALL, null)), [5, 8], 0.5);
});

test("very quiet, clipped, narrow-band and late sound give the same changes", () => {
  const variations = [
    { samples: samples.map((x) => x / 1000) },
    { samples: samples.map((x) => Math.max(-1, Math.min(1, 10 * x))) },
    { samples: resampled(wasm, samples, 2), sampleRate: 8000 },
    { samples, time: 86400.013 },
  ];
  for (const [i, pcm] of variations.entries()) {
    const times = timesOf(voicesOf(pcm).findSpeakers(ALL, null)).map((time) => time - (pcm.time ?? 0));
    assertClose(times, CHANGES, 0.25, `variation ${i}`);
  }
});

test("a turn is on screen when a face in sync speaks it", () => {
  const lips = [
    { ...turns[0], face: 0, inSync: 0.95 },
    { ...turns[1], face: 1, inSync: 0.05 },
  ];
  const found = voices.findSpeakers(ALL, { transitions: [7.2, 13.7], lips });
  assert.equal(
    found.turns.map(({ onScreen }) => onScreen),
    [true, false, false, false],
  );
});

test("a cut makes a change likelier, and one face in sync across it less likely", () => {
  const alike = voicesOf(conversation(["reporter", 1.6, 5.6], 0.5, ["captain", 0, 4]));
  const confidence = (picture) =>
    alike.findSpeakers(ALL, picture, { lambda: 0.25 }).changes.find(({ time }) => Math.abs(time - 4.3) < 0.3)
      ?.confidence ?? 0;
  const plain = confidence({ transitions: [], lips: [] });
  assert.ok(confidence({ transitions: [4.2], lips: [] }) > plain);
  assert.ok(confidence({ transitions: [], lips: [{ start: 0, end: 9, face: 0, inSync: 0.95 }] }) < plain);
});

test("asking in mid-stream does not change the final answer", () => {
  const frontEnd = new AudioFrontEnd(wasm);
  const live = new Voices(wasm, frontEnd.features, model);
  for (let time = 0; time < 26; time++) {
    frontEnd.push({
      time,
      sampleRate: 16000,
      channels: 1,
      samples: samples.subarray(time * 16000, (time + 1) * 16000),
    });
    live.findSpeakers({ start: time - 10, end: time + 1 }, null);
  }
  frontEnd.flush();
  assert.equal(live.findSpeakers(ALL, null), voices.findSpeakers(ALL, null));
});

test("with any options, turns are ordered within the span, and ids differ exactly across changes", () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  const options = fc.record({
    method: fc.constantFrom(...METHODS),
    fusion: fc.constantFrom(...FUSIONS),
    lambda: number(0.01, 3),
    sensitivity: number(0, 1),
  });
  const property = fc.property(
    options,
    number(-2, 26),
    number(0, 30),
    fc.array(number(0, 25)),
    (chosen, start, length, cuts) => {
      const picture = { transitions: cuts.toSorted((a, b) => a - b), lips: null };
      const found = voices.findSpeakers({ start, end: start + length }, picture, chosen);
      const times = [start, ...edges(found.turns), start + length];
      assert.equal(
        times,
        times.toSorted((a, b) => a - b),
      );
      assert.ok(found.turns.every((turn) => turn.end > turn.start));
      const handovers = found.turns
        .slice(1)
        .flatMap((turn, i) => (turn.speaker === found.turns[i].speaker ? [] : [[found.turns[i].end, turn.start]]));
      assert.is(handovers.length, found.changes.length);
      for (const [i, { time, confidence }] of found.changes.entries()) {
        assert.ok(time >= handovers[i][0] && time <= handovers[i][1] && confidence >= 0 && confidence <= 1);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test.run();
